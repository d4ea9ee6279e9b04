// What the other modules share.
export const $ = (selector) => document.querySelector(selector);
export const $$ = (selector) => [...document.querySelectorAll(selector)];

/** Handle an event on whatever matches `selector`, now or after any redraw. */
export function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) handle(element, event);
  });
}

/** Run now, and after every redraw. */
export function whenDrawn(run) {
  run();
  document.addEventListener("htmx:after:settle", run);
}

/** Tell the other modules. */
export const tellOf = (what, detail) => document.dispatchEvent(new CustomEvent(`watch:${what}`, { detail }));

/** The part of the page that the server redraws. */
export const panel = () => $("#panel");

export const calm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** Stand a pawn on a square for now, or with none, where the server put it. */
export function standOn(pawn, square) {
  pawn.style.setProperty("--file", square ? "abcde".indexOf(square[0]) : null);
  pawn.style.setProperty("--rank", square ? 5 - square[1] : null);
}

/** Storage may be off, and then this is not done. */
export function stored(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

/** Tell the server something that only the browser knows. */
export function setCookie(cookie) {
  const secure = location.protocol === "https:" ? "; secure" : "";
  document.cookie = `${cookie}; path=${document.documentElement.dataset.root || "/"}; max-age=34560000; samesite=lax${secure}`;
}

let fading;

/** Float the note area, whose text has just been set, and clear it once it has had time to be read. */
export function floatNote() {
  const note = $("#note");
  note.toggleAttribute("data-js-floating", true);
  clearTimeout(fading);
  fading = setTimeout(clearNote, 4000 + note.textContent.length * 40);
}

export function showNote(text) {
  $("#note").replaceChildren(Object.assign(document.createElement("p"), { textContent: text }));
  floatNote();
}

export function clearNote() {
  $("#note").replaceChildren();
}

/** Say something once to a screen reader. */
export function announce(text) {
  $("#announcer").replaceChildren(text);
}
