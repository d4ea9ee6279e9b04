// Keeping requests honest: a failure shows, an old answer never replaces a newer one, and a double click is one click.
import { $, $$, clearNote, floatNote, on, showNote } from "./page.js";

const REPEAT_MS = 1000;
const failed = () => showNote($("#note").dataset.failed);

function swallow(event) {
  event.preventDefault();
  event.stopPropagation();
}

document.addEventListener("htmx:before:request", ({ detail }) => {
  if (detail.ctx.sourceEvent?.isTrusted || detail.ctx.request.method === "POST") clearNote();
});

document.addEventListener("htmx:error", ({ detail }) => {
  if (detail.ctx) failed();
});

// An error page from a proxy is not ours to draw. All of ours name their language.
document.addEventListener("htmx:before:response", (event) => {
  const { status, headers } = event.detail.ctx.response;
  if (status >= 400 && !headers.has("content-language")) {
    event.preventDefault();
    failed();
  }
});

// The answer to a move and the push that follows the opponent's reply can arrive in either order.
document.addEventListener("htmx:before:swap", ({ detail }) => {
  const older = detail.tasks.findIndex((task) => {
    const match = task.fragment.querySelector("#panel.match");
    return match && Number(match.dataset.seq) < Number($("#panel.match").dataset.seq);
  });
  if (older >= 0) detail.tasks.splice(older, 1);
});

document.addEventListener("htmx:after:settle", (event) => {
  if (event.target.id === "note") floatNote();
});

// The second click of a double click must not land on whatever the first one brought.
let clickedScene;
document.addEventListener(
  "click",
  (event) => {
    const scene = $("#panel.match")?.dataset.scene;
    if (event.detail <= 1) {
      if (event.isTrusted) clickedScene = scene;
    } else if (scene !== clickedScene) {
      swallow(event);
    }
  },
  true,
);

// htmx drops a repeat while its request is under way. Plain forms, and those that queue, need the same.
document.addEventListener(
  "submit",
  (event) => {
    const form = event.target;
    if (!form.matches("[method=post]:not([hx-post]), [data-once]")) return;
    if (event.timeStamp - form.sentAt < REPEAT_MS) swallow(event);
    else form.sentAt = event.timeStamp;
  },
  true,
);

on("click", "[aria-disabled=true]", (_, event) => event.preventDefault());
on("submit", "form:has([data-here])", (form) => {
  const root = document.documentElement.dataset.root;
  form.querySelector("[data-here]").value = location.pathname.slice(root.length) + location.search;
});

// Menus close when something in them is chosen, on a press elsewhere, and on Escape.
function closeMenus(except) {
  for (const menu of $$(".menu[open]")) {
    if (menu === except) continue;
    if (menu.contains(document.activeElement)) menu.querySelector("summary").focus({ preventScroll: true });
    menu.open = false;
  }
}

document.addEventListener("click", ({ target }) => {
  const chose = target.closest(".menu-panel :is(a, button)");
  if (chose) setTimeout(closeMenus);
  else closeMenus(target.closest(".menu"));
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") closeMenus();
});

// A page that Back restores from memory may be out of date, or no longer ours.
addEventListener("pageshow", (event) => {
  if (event.persisted && $("#panel.match")) location.reload();
});
