// The board answers the finger before the server does. What is shown ahead gives way to whatever the server draws.
import { holdClock } from "./clocks.js";
import { $, $$, panel, standOn, whenDrawn } from "./page.js";
import { carriedOut } from "./requests.js";
import { knock } from "./sounds.js";
import { showTrouble } from "./trouble.js";

const DOUBT_MS = 900;
let press; // a move that is on its way, or whatever else is in the outbox
let swaps = [];

const settled = (ctx) => ctx.status === "response received" || ctx.ended || ctx.abandoned || carriedOut(ctx);

function newPawn(seat) {
  const pawn = Object.assign(document.createElement("span"), { id: `pawn-${seat}`, className: "pawn" });
  pawn.innerHTML = `<svg><use href="#p-${seat}"/></svg>`;
  return $(".pawns").appendChild(pawn);
}

function showPress() {
  if (press && (settled(press.ctx) || (press.to && press.scene !== panel().dataset.scene))) endPress();
  if (press?.to) showMove(press);
  holdClock(Boolean(press?.to && !press.unsure));
  if (!press?.unsure) return;
  const { selector, fields } = press.ctx.message ?? {};
  if (!fields?.seen) $(".board-area").toggleAttribute("data-js-unsure", true);
  if (!press.to) $(selector)?.toggleAttribute("data-js-unsure", true);
  showTrouble("sending", true);
}

function showMove({ seat, to }) {
  const pawn = $(`#pawn-${seat}`) ?? newPawn(seat);
  standOn(pawn, to);
  pawn.toggleAttribute("data-js-ahead", true);
  $(`[data-square="${pawn.dataset.on}"]`)?.toggleAttribute("data-js-gone", true);
  $(`[data-square="${to}"]`).toggleAttribute("data-js-held", true);
  $(".board-area").toggleAttribute("data-js-ahead", true);
}

/** If the server has not moved the pawn, it slides back, or goes. */
function endPress() {
  clearTimeout(press.doubting);
  showTrouble("sending", false);
  for (const name of ["data-js-ahead", "data-js-gone", "data-js-held", "data-js-unsure"]) {
    for (const each of $$(`[${name}]`)) each.removeAttribute(name);
  }
  const pawn = press.to && $(`#pawn-${press.seat}`);
  if (pawn?.dataset.on) standOn(pawn, null);
  else pawn?.remove();
  press = undefined;
}

function doubt(ctx) {
  if (press?.ctx !== ctx) return;
  press.unsure = true;
  showPress();
}

/** The tiles as the server last drew them, with the swaps that it has yet to answer, or else as they were confirmed. */
function showSwaps() {
  const [draft, confirmed] = [$("[data-swaps]")?.dataset.swaps, press?.ctx.message?.fields.layout];
  swaps = swaps.filter(({ ctx }) => !settled(ctx));
  if (!draft) return;
  const [tiles, squares] = [[...(confirmed ?? draft).replaceAll("/", "")], $$("[data-square]")];
  for (const { pair } of confirmed ? [] : swaps) {
    const [one, other] = pair.map((name) => squares.findIndex((each) => each.value === name));
    [tiles[one], tiles[other]] = [tiles[other], tiles[one]];
  }
  tiles.forEach((letter, index) => {
    squares[index].querySelector(".tile").className = `tile t-${letter}`;
    squares[index].querySelector("use").setAttribute("href", `#s-${letter}`);
  });
}

document.addEventListener("watch:pressed", ({ detail: ctx }) => {
  const square = ctx.request.submitter?.dataset.square && ctx.request.submitter;
  const { dataset = {}, elements } = square?.form ?? {};
  const moves = dataset.mover && square.matches(".legal");
  if (dataset.swaps && elements.picked.value && ctx.builds) {
    swaps.push({ ctx, pair: [elements.picked.value, square.value] });
  } else if ((moves || ctx.message) && !press) {
    press = { ctx, seat: dataset.mover, to: square?.value, scene: panel().dataset.scene, doubting: setTimeout(doubt, DOUBT_MS, ctx) };
    if (moves) knock();
  }
  show();
});

function show() {
  showPress();
  showSwaps();
}

document.addEventListener("watch:stuck", ({ detail: ctx }) => doubt(ctx));
document.addEventListener("watch:ended", show);
whenDrawn(show);
