// How much waits for the player, in the tab's title and on the app's icon.
import { $, whenDrawn } from "./page.js";
import { carefully } from "./presses.js";

const board = $(".board-page[data-others]");
const plainTitle = document.title.replace(/^\(\d+\) /, "");

const badge = (count) => navigator.setAppBadge?.(count).catch(() => {});

function showCount() {
  const [home, match] = [$("#waiting"), $("#panel.match")];
  const calling = Boolean(match) && "calling" in match.dataset;
  const others = Number(home?.dataset.count ?? board?.dataset.others ?? 0);
  const count = others && others + calling;
  const title = match ? `${calling ? "● " : ""}${match.dataset.title} · Watch` : plainTitle;
  if (home || match) document.title = (count ? `(${count}) ` : "") + title;
  if (home || board) badge(others + calling);
}

whenDrawn(showCount);
document.addEventListener("watch:elsewhere", ({ detail: { others } }) => {
  if (board) carefully(() => (board.dataset.others = others));
  showCount();
});
if (document.documentElement.dataset.player === "") badge(0);

// What was said of this match has been seen.
if (board) {
  navigator.serviceWorker
    ?.getRegistration()
    .then((worker) => worker?.getNotifications({ tag: board.dataset.match }))
    .then((shown) => shown?.forEach((each) => each.close()))
    .catch(() => {});
}
