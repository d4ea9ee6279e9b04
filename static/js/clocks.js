// Counts the running clock down between redraws. Only the server decides when a flag has fallen.
import { $, whenDrawn } from "./page.js";

const LOW_MS = 10_000;
let ticking;

function face(milliseconds) {
  const seconds = Math.ceil(milliseconds / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const padded = (value) => String(value).padStart(2, "0");
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(seconds % 60)}`;
}

whenDrawn((event) => {
  if (event && event.target.id !== "panel") return;
  clearInterval(ticking);
  const clock = $(".clock.running");
  if (!clock) return;
  const fallsAt = Date.now() + Number(clock.dataset.ms);
  const tick = () => {
    const left = Math.max(0, fallsAt - Date.now());
    if (clock.textContent !== face(left)) clock.textContent = face(left);
    clock.toggleAttribute("data-js-low", left < LOW_MS);
  };
  tick();
  ticking = setInterval(tick, 100);
});
