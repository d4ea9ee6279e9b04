// When the position changes: show it, say it once, sound it, and count a win up into the score.
import { $, $$, announce, calm, panel, whenDrawn } from "./page.js";
import { prefers } from "./preferences.js";
import { carefully } from "./presses.js";
import { play } from "./sounds.js";

const COUNT_MS = 45;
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

function countUp(total, from, to) {
  const card = total.closest(".card").id;
  const show = (value) => ($(`#${card} [data-total]`).textContent = value);
  const tiles = $$(".square:not(.gone) > .tile");
  show(from);
  for (let point = 1; point <= to - from; point++) {
    const tick = () => {
      show(from + point);
      tiles[point - 1]?.animate({ scale: [1, 1.16, 1], translate: ["0 0", "0 -6%", "0 0"] }, 260);
    };
    counting.push(setTimeout(tick, 450 + point * COUNT_MS));
  }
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
