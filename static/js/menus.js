// Menus close when something in them is chosen, on a press elsewhere, and on Escape. A note closes when it is tapped.
import { $, $$, clearNote, floatNote, on } from "./page.js";
import { carefully } from "./presses.js";

function closeMenus(except) {
  const open = $$(".menu[open]").filter((menu) => menu !== except);
  if (!open.length) return;
  carefully(() => {
    for (const menu of open) {
      if (menu.contains(document.activeElement)) menu.querySelector("summary").focus({ preventScroll: true });
      menu.open = false;
    }
  });
}

// A tap on the board is the natural way to dismiss a menu, so it is no move.
document.addEventListener(
  "click",
  (event) => {
    if (!event.detail || !$(".menu[open]") || !event.target.closest("[data-square]")) return;
    event.preventDefault();
    event.stopPropagation();
    closeMenus();
  },
  true,
);

document.addEventListener("click", ({ target }) => {
  const chose = target.closest(".menu-panel :is(a, button)");
  if (chose) setTimeout(closeMenus);
  else closeMenus(target.closest(".menu"));
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") closeMenus();
});

// A menu opens upwards, which may be past the top of the screen.
document.addEventListener(
  "toggle",
  ({ target }) => {
    if (target.matches(".menu[open]")) carefully(() => target.querySelector(".menu-panel").scrollIntoView({ block: "nearest" }));
  },
  true,
);

on("click", "#note[data-js-floating]", clearNote);

// Around a board a note always floats, or the board would move as it comes and goes.
if ($("#panel")) floatNote();
