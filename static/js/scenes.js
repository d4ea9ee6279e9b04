// When the position changes: show it, say it once, sound it, and count a win up into the score.
import { $, $$, announce, calm, panel, whenDrawn } from "./page.js";
import { prefers } from "./preferences.js";
import { carefully } from "./presses.js";
import { play } from "./sounds.js";

const [PAUSE_MS, COUNT_MS, FLIGHT_MS] = [600, 45, 380];
const totals = new Map();
let scene = panel()?.dataset.scene;
let told = new Set(asides().keys());
let counting = [];

/** Offers, reactions and the like, each under a key that tells it from the last. */
function asides() {
  const remarks = prefers("reactions") ? $$("[data-remark]") : [];
  return new Map([
    ...$$("[data-tell]").map((each) => [each.textContent, each.textContent]),
    ...remarks.map((each) => [each.dataset.remark, `${each.dataset.by}: ${each.textContent}`]),
  ]);
}

function centreOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return `${x + width / 2}px ${y + height / 2}px`;
}

function fly(tile, total) {
  const copy = Object.assign(tile.cloneNode(true), { className: `${tile.className} chip flying` });
  const flight = { translate: [centreOf(tile), centreOf(total)], scale: [1.8, 0.7], opacity: [1, 1] };
  document.body.appendChild(copy).animate(flight, { duration: FLIGHT_MS, easing: "ease-in" }).onfinish = () => copy.remove();
}

function countUp(total, from, to) {
  const card = total.closest(".card").id;
  const now = () => $(`#${card} [data-total]`);
  const tiles = $$(".square:not(.gone) > .tile");
  total.textContent = from;
  for (let point = 1; point <= to - from; point++) {
    const leaves = PAUSE_MS + point * COUNT_MS;
    if (tiles[point - 1]) counting.push(setTimeout(() => fly(tiles[point - 1], now()), leaves));
    counting.push(setTimeout(() => (now().textContent = from + point), leaves + FLIGHT_MS));
  }
}

/** On a phone, a replay's moves are one line that scrolls. */
function showCurrentMove() {
  const list = $(".moves");
  if (!list) return;
  const [move, all] = [list.querySelector("[aria-current]") ?? list.firstElementChild, list].map((each) => each.getBoundingClientRect());
  if (move.left < all.left || move.right > all.right) list.scrollLeft += move.left - all.left - (all.width - move.width) / 2;
}

whenDrawn(() => {
  const now = panel();
  const moved = now?.dataset.scene !== scene;
  const current = asides();
  const news = [...current].filter(([key]) => !told.has(key)).map(([, text]) => text);
  scene = now?.dataset.scene;
  told = new Set(current.keys());
  // On a phone, a position may have been chosen from a list that lies far below the board.
  const board = moved && $(".study .board-area");
  if (board && board.getBoundingClientRect().top < 0) carefully(() => board.scrollIntoView());
  showCurrentMove();
  if (moved && now.dataset.say) news.unshift(now.dataset.say);
  if (news.length) announce(news.join(" "));
  if (moved || news.length) play(moved ? now.dataset.sound : "ask");

  if (moved) counting.splice(0).forEach(clearTimeout);
  for (const total of $$("[data-total]")) {
    const card = total.closest(".card").id;
    const [from, to] = [totals.get(card), Number(total.dataset.total)];
    if (to > from && !calm() && !document.hidden) countUp(total, from, to);
    totals.set(card, to);
  }
});
