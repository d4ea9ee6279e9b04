// A class's device: it follows what its leader does, and keeps nothing of the last child. Only its pages load this.
import "./keys.js";
import { $, on } from "./page.js";

const { root } = document.documentElement.dataset;
const shown = $("[data-tablet]")?.dataset.tablet;
const ASK_MS = 2000;
const RESULT_MS = 8000; // how long the two at a table have to look at how their match ended
const QUIET_MS = 600_000; // as long as the server keeps a pupil signed in
let leaving = false;
let touched = Date.now();

async function follow() {
  // The two at a table are not signed in, so only the page can tell that they have walked away.
  if ($(".tablet-bar.nobody") && $("#panel") && Date.now() - touched > QUIET_MS) return $(".tablet-bar form").submit();
  try {
    const answer = document.hidden ? null : await fetch(`${root}/tablet/scene?shown=${shown}`);
    if (answer?.ok && (await answer.text()) !== shown) {
      const atAResult = $(".tablet-bar.nobody") && $("#panel.match:not(.playing)");
      setTimeout(() => leaving || location.replace(`${root}/tablet`), atAResult ? RESULT_MS : 0);
    }
  } catch {
    // It is asked again.
  }
  setTimeout(follow, ASK_MS);
}

if (shown) {
  setTimeout(follow, ASK_MS);
  for (const kind of ["click", "keydown"]) addEventListener(kind, () => (touched = Date.now()), true);
  // A form that is on its way changes the scene itself, and must not be cut short.
  addEventListener("submit", (event) => (leaving = !event.defaultPrevented));
  // Back must ask the server, and not show a page that the browser has kept.
  addEventListener("pagehide", ({ persisted }) => persisted && document.body.replaceChildren());
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
}

// keys.js has filled the code in, if the projector's QR code was scanned.
const asking = $("[data-ask-at-once]");
if (asking?.elements.code.value) asking.submit();

// The two pictures always differ, so a double tap on the first is no wrong try.
on("change", ".question [name=first]", (first) => {
  const same = $(`.question [name=second][value="${first.value}"]`);
  same.type = "button";
  same.focus();
});

on("keydown", ".question [name=first]", (first, event) => {
  if (event.key !== "Enter") return;
  event.preventDefault(); // or the form would be sent with no pictures
  first.click();
});
