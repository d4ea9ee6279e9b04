// A press does what its control showed. One that has just appeared, moved or been pressed rests for a moment, so
// that it ignores a tap that was already on its way. Within a round, only the square just tapped ever rests.
import { $, $$, panel } from "./page.js";
import { prefers } from "./preferences.js";

const REST_MS = 400;
const CAPTURE_MS = 1000; // at one device, a second tap on the same square would be the other player's capture
const SHIFT_PX = 6;
const CONTROLS = "a[href], button, summary";
const waking = new Map();
let before;
let lastTap;

const isSquare = (control) => "square" in control.dataset;
const repeats = (control) => "repeats" in control.dataset;
const boardName = () => $("[data-board]")?.dataset.board;
const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

/** The style sheet takes a resting control out of the pointer's reach. */
function rest(control, milliseconds = REST_MS) {
  const until = performance.now() + milliseconds;
  if (waking.get(control)?.until > until) return;
  wake(control);
  control.toggleAttribute("data-js-resting", true);
  waking.set(control, { until, timer: setTimeout(wake, milliseconds, control) });
}

function wake(control) {
  clearTimeout(waking.get(control)?.timer);
  waking.delete(control);
  control.removeAttribute("data-js-resting");
}

/** Every control on show but the squares, under what it means. One with an id means the same whatever it says. */
function survey() {
  const controls = new Map();
  for (const control of $$(CONTROLS)) {
    if (isSquare(control) || !control.getClientRects().length) continue;
    const said = [control.textContent, control.getAttribute("form"), control.value];
    let meaning = control.id || said.join("|");
    while (controls.has(meaning)) meaning += "+";
    controls.set(meaning, { control, box: control.getBoundingClientRect() });
  }
  return { controls, board: boardName() };
}

function restWhatChanged() {
  const [old, now] = [before, survey()];
  const gone = [...old.controls].filter(([meaning]) => !now.controls.has(meaning)).map(([, { box }]) => box);
  for (const [meaning, { control, box }] of now.controls) {
    const was = old.controls.get(meaning)?.box;
    const moved = !was || Math.abs(was.x - box.x) > SHIFT_PX || Math.abs(was.y - box.y) > SHIFT_PX;
    if (moved || gone.some((each) => overlap(each, box))) rest(control);
  }
  if (now.board !== old.board) restBoard();
  restUnderFinger();
  before = now;
}

function restBoard() {
  for (const square of $$("[data-square]")) rest(square);
}

document.addEventListener("watch:board-changed", restBoard);

/** The second tap of a double tap must not land on whatever the first one brought or uncovered. */
function restUnderFinger() {
  const left = lastTap ? lastTap.at + REST_MS - performance.now() : 0;
  const control = left > 0 && document.elementFromPoint(lastTap.x, lastTap.y)?.closest(CONTROLS);
  if (control && !(repeats(control) && lastTap.repeats)) rest(control, left);
}

/** Make a change to the page, such as closing a menu, with the same care as a redraw. */
export function carefully(change) {
  before = survey();
  change();
  restWhatChanged();
}

document.addEventListener("htmx:before:swap", () => (before = survey()));
document.addEventListener("htmx:after:settle", () => {
  // A menu that is no longer about the same thing closes.
  for (const menu of $$("[data-about]")) {
    if (menu.open && menu.dataset.jsAbout !== menu.dataset.about) menu.open = false;
  }
  if (before) restWhatChanged();
});

document.addEventListener(
  "click",
  (event) => {
    const control = event.isTrusted && event.target.closest(`${CONTROLS}, #note[data-js-floating]`);
    if (!control) return;
    // A system may allow a double click more time than a control rests.
    const doubled = event.detail > 1 && lastTap && !lastTap.repeats && lastTap.scene !== panel()?.dataset.scene;
    if (doubled || waking.has(control)) {
      event.preventDefault();
      event.stopPropagation();
      return;
    }
    const menu = control.matches("summary") && control.parentElement;
    if (menu && "about" in menu.dataset) menu.dataset.jsAbout = menu.dataset.about;
    if (event.detail) {
      const { clientX: x, clientY: y } = event;
      lastTap = { x, y, at: performance.now(), repeats: repeats(control), scene: panel()?.dataset.scene };
    }
    const captures = event.detail && isSquare(control) && "both" in control.form.dataset && !prefers("confirm");
    if (!repeats(control)) rest(control, captures ? CAPTURE_MS : REST_MS);
    setTimeout(restUnderFinger);
  },
  true,
);

document.addEventListener(
  "keydown",
  (event) => {
    const presses = event.key === "Enter" || event.key === " ";
    if (presses && event.repeat && event.target.matches(CONTROLS)) event.preventDefault();
    // Someone who is steering with the keys has seen the page.
    if (!presses && !event.repeat) [...waking.keys()].forEach(wake);
  },
  true,
);

// A page that another of ours led to may have arrived under a finger. Until now, the style sheet has kept taps off it.
const [arrival] = performance.getEntriesByType("navigation");
if (document.referrer.startsWith(`${location.origin}/`) && arrival?.type === "navigate") {
  for (const control of $$(CONTROLS)) rest(control);
}
