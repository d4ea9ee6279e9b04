// How much waits for the player, in the tab's title and on the app's icon.
import { $, whenDrawn } from "./page.js";
import { carefully } from "./presses.js";

const { root } = document.documentElement.dataset;
const FRESH_MS = 5000;
const board = $(".board-page[data-others]");
const plainTitle = document.title.replace(/^\(\d+\) /, "");
let askedAt = performance.now();
let asking;
let wasCalling;

const badge = (count) => navigator.setAppBadge?.(count).catch(() => {});

function showCount() {
  const [home, match] = [$("#waiting"), $("#panel.match")];
  const calling = Boolean(match) && "calling" in match.dataset;
  const others = Number(home?.dataset.count ?? board?.dataset.others ?? 0);
  const count = others && others + calling;
  const title = match ? `${calling ? "● " : ""}${match.dataset.title} · Watch` : plainTitle;
  if (home || match) document.title = (count ? `(${count}) ` : "") + title;
  if (home || board) badge(others + calling);
  if (wasCalling && !calling) askSoon();
  wasCalling = calling;
}

/** A match's page has no line to the inbox. It asks after the player's move, and when they come back to it. */
function askSoon() {
  if (board) asking ??= setTimeout(ask, askedAt + FRESH_MS - performance.now());
}

async function ask() {
  [asking, askedAt] = [undefined, performance.now()];
  try {
    const { items } = await (await fetch(`${root}/api/v1/me/inbox`)).json();
    carefully(() => (board.dataset.others = items.filter(({ match }) => match !== board.dataset.match).length));
    showCount();
  } catch {
    // The last count stands.
  }
}

whenDrawn(showCount);
document.addEventListener("visibilitychange", () => document.hidden || askSoon());
if (document.documentElement.dataset.player === "") badge(0);

// What was said of this match has been seen.
if (board) {
  navigator.serviceWorker
    ?.getRegistration()
    .then((worker) => worker?.getNotifications({ tag: board.dataset.match }))
    .then((shown) => shown?.forEach((each) => each.close()))
    .catch(() => {});
}
