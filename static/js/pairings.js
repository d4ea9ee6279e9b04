// A player who has been paired is taken to the board: once, so that Back still works.
import { $, stored, whenDrawn } from "./page.js";

const { root, player } = document.documentElement.dataset;
const RESULT_MS = 6000; // how long a result stays on show before the next match takes its place
const ASK_MS = 3000;
let asking;

function goOnce(address) {
  const key = `watch-went${address}/${player}`;
  if (stored(() => sessionStorage.getItem(key))) return;
  stored(() => sessionStorage.setItem(key, "yes"));
  location.assign(address);
}

/** A match's page has no line to the group. A friendly match or a finished one gives way to a pairing. */
async function askForTheNext() {
  try {
    const { items } = document.hidden ? { items: [] } : await (await fetch(`${root}/api/v1/me/inbox`)).json();
    const next = items.find(({ kind, match }) => kind === "pairing" && match !== $("[data-match]").dataset.match);
    if (next) goOnce(`${root}/m/${next.match}`);
  } catch {
    // It is asked again.
  }
  asking = setTimeout(askForTheNext, ASK_MS);
}

function look() {
  const paired = $("[data-go]");
  if (paired && !document.hidden) goOnce(paired.dataset.go);
  if ($("[data-awaits-pairing]")) asking ??= setTimeout(askForTheNext, RESULT_MS);
}

whenDrawn(look);
document.addEventListener("visibilitychange", look);
