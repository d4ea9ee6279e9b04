// Telling a player who is looking elsewhere that it is their turn, and following both players into a rematch.
import { $, whenDrawn } from "./page.js";
import { prefers } from "./preferences.js";

const { root, static: files } = document.documentElement.dataset;
let before;

async function notify(table) {
  if (!prefers("notify") || !document.hidden || Notification.permission !== "granted") return;
  const options = { body: table.dataset.say, tag: location.pathname, icon: `${files}/icons/192.png`, data: location.href };
  try {
    const notice = new Notification(document.title, options);
    notice.onclick = () => focus();
  } catch {
    // Phones show notifications only through a service worker.
    await navigator.serviceWorker.register(`${root}/notifier.js`);
    await (await navigator.serviceWorker.ready).showNotification(document.title, options);
  }
}

whenDrawn(() => {
  const table = $("#table");
  if (!table) return;
  const now = { calling: "calling" in table.dataset, rematch: table.dataset.rematch };
  document.title = `${now.calling ? "● " : ""}${table.dataset.title} · Watch`;
  if (now.calling !== (before?.calling ?? false)) {
    $("#favicon").href = `${files}/icons/${now.calling ? "tab-turn" : "tab"}.svg`;
    if (before && now.calling) notify(table);
  }
  if (before && now.rematch && !before.rematch) location.assign(now.rematch);
  before = now;
});
