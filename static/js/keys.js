// A key on its way to or from its owner. None stays in a page, an address or a field for the next person to find.
import { $, $$, on, setCookie } from "./page.js";

// A QR code has a group's code, or on an old card the key, after the "#".
function readCard() {
  const field = $("[data-from-card]");
  if (!field || !/^#[a-z0-9-]{11,}$/i.test(location.hash)) return;
  field.value = location.hash.slice(1);
  history.replaceState(null, "", location.pathname + location.search);
  (field.form.elements.name ?? field.form.querySelector("button")).focus();
}

addEventListener("hashchange", readCard);
readCard();

// An iPad says that it is a Mac.
if (navigator.maxTouchPoints > 1 && navigator.userAgent.includes("Macintosh")) setCookie("watch_touch=yes");

on("click", "[data-print]", () => print());

// A key cannot be shown again, so leaving it by accident is asked about.
let seen = false;
on("click", "[data-seen]", () => (seen = true));
addEventListener("beforeunload", (event) => !seen && $("[data-shown-once] > *") && event.preventDefault());

addEventListener("pagehide", () => {
  for (const field of $$("[data-secret]")) field.value = "";
  $("[data-shown-once]")?.replaceChildren();
});

addEventListener("pageshow", ({ persisted }) => {
  const shown = $("[data-shown-once]");
  if (shown && persisted) location.replace(shown.dataset.shownOnce);
  else if (shown) history.replaceState(null, "", shown.dataset.shownOnce); // so that Back does not send the form again
});
