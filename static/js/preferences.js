// The settings that this browser keeps for itself.
import { $$, on } from "./page.js";

const chosen = { sound: true, confirm: false, reactions: true, notify: false };

function load() {
  try {
    Object.assign(chosen, JSON.parse(localStorage.getItem("watch")));
  } catch {
    // Storage may be off. The choices then last as long as the page.
  }
  show();
}

function show() {
  for (const box of $$("[data-preference]")) {
    box.checked = chosen[box.dataset.preference];
    if (box.dataset.preference === "notify") box.disabled = !window.Notification || !isSecureContext;
  }
  document.documentElement.toggleAttribute("data-js-muted", !chosen.reactions);
}

export const prefers = (name) => chosen[name];

on("change", "[data-preference]", async (box) => {
  const name = box.dataset.preference;
  chosen[name] = box.checked && (name !== "notify" || (await Notification.requestPermission()) === "granted");
  show();
  try {
    localStorage.setItem("watch", JSON.stringify(chosen));
  } catch {
    // As above.
  }
});

addEventListener("storage", load);
load();
