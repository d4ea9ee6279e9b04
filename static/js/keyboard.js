// The board by keyboard: arrows, Enter, or a typed square. In a replay the arrows step through the moves.
import { $, $$, panel, whenDrawn } from "./page.js";
import { busy } from "./requests.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const squares = () => $$("[data-square]");
let current; // the one square that Tab stops at
let typedFile;
let focused;
let steering = false; // whether the focus came to the board by a key, and not by a click

function rove() {
  const all = squares();
  const stop = all.find((each) => each.value === current) ?? $("[data-js-draggable]") ?? $(".legal") ?? all[12];
  for (const each of all) each.tabIndex = each === stop ? 0 : -1;
}

document.addEventListener("pointerdown", () => (steering = false));

document.addEventListener("focusin", ({ target }) => {
  if (target.dataset.square) {
    current = target.value;
    rove();
  }
});

document.addEventListener("htmx:before:swap", () => {
  focused = panel()?.contains(document.activeElement) ? document.activeElement : null;
});

whenDrawn(() => {
  rove();
  if (focused && (!focused.isConnected || document.activeElement === document.body)) {
    // What had the focus is gone. The same square, or the next thing to press, takes it.
    const same = focused.dataset.square && $(`[data-square="${focused.value}"]`);
    const next = $("[data-mover] [tabindex='0'], [data-swaps] [tabindex='0'], .answers .primary:not(.confirm-move)");
    (same || next || $("[data-square][tabindex='0']") || $("#main")).focus({ preventScroll: true });
  }
  focused = null;
});

function walk(from, [across, down]) {
  const all = squares();
  const index = all.indexOf(from);
  const within = (value) => Math.max(0, Math.min(4, value));
  all[within(Math.floor(index / 5) + down) * 5 + within((index % 5) + across)].focus();
}

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || target.matches("input:not([type=checkbox]), select, textarea")) return;
  const named = typedFile && $(`[data-square="${typedFile}${/^[1-5]$/.test(key) ? key : 0}"]`);
  if (key !== "Shift") typedFile = /^[a-e]$/i.test(key) ? key.toLowerCase() : undefined;
  if (named || key === "Tab") steering = true;
  if (named) {
    named.focus();
  } else if (target.dataset.square && key in ARROWS && (steering || !$("[data-key]"))) {
    walk(target, ARROWS[key]);
  } else if (/^(Arrow|Home|End)/.test(key) && $(`[data-key="${key}"]`)) {
    if (!(event.repeat && busy())) $(`[data-key="${key}"]`).click(); // a held key goes at the speed of the link
  } else {
    return;
  }
  event.preventDefault();
});
