// Counts the running clock down between redraws. Only the server decides when a flag has fallen.
import { $, whenDrawn } from "./page.js";

const LOW_MS = 10_000;
let ticking;
let held = false;
let fallsAt; // on the browser's own steady clock, which setting the device's time does not move

function face(milliseconds) {
  const seconds = Math.ceil(milliseconds / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const padded = (value) => String(value).padStart(2, "0");
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(seconds % 60)}`;
}

function tick() {
  const [clock, left] = [$(".running[data-ms]"), Math.max(0, fallsAt - performance.now())];
  if (!clock) return clearInterval(ticking);
  if (clock.textContent !== face(left)) clock.textContent = face(left);
  clock.toggleAttribute("data-js-low", left < LOW_MS);
}

/** Show what the server says is left, and count down from there if its time is running. */
export function setClock(milliseconds, runs) {
  clearInterval(ticking);
  fallsAt = performance.now() + milliseconds;
  if (runs) ticking = setInterval(() => held || tick(), 100);
  tick();
}

/** Nobody is charged for the time that the server is down. */
export const stopClock = () => clearInterval(ticking);

/** The face stands still while a move is on its way, and the time behind it runs on. */
export const holdClock = (holds) => (held = holds);

whenDrawn((event) => {
  if (event && event.target.id !== "panel") return;
  setClock(Number($(".running[data-ms]")?.dataset.ms), true);
});
