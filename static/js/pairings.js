// A player who has been paired is taken to the board: once, so that Back still works.
import { $, stored, whenDrawn } from "./page.js";

const { root, player } = document.documentElement.dataset;
const RESULT_MS = 6000; // how long a result stays on show before the next match takes its place
let next; // the id of a match that waits for the player, as a match's socket tells
let waiting;
let waited = false;

function goOnce(address) {
  const key = `watch-went${address}/${player}`;
  if (stored(() => sessionStorage.getItem(key))) return;
  stored(() => sessionStorage.setItem(key, "yes"));
  location.assign(address);
}

/** A friendly match or a finished one gives way to a pairing. */
function look() {
  const givesWay = $("[data-awaits-pairing]");
  if (givesWay) waiting ??= setTimeout(endWait, RESULT_MS);
  const address = $("[data-go]")?.dataset.go ?? (givesWay && waited && next && `${root}/m/${next}`);
  if (address && !document.hidden) goOnce(address);
}

function endWait() {
  waited = true;
  look();
}

document.addEventListener("watch:elsewhere", ({ detail: { pairing } }) => {
  next = pairing;
  look();
});
whenDrawn(look);
document.addEventListener("visibilitychange", look);
