// Offering notifications where they are useful. The browser asks for permission only after a press.
import { $, on, showNote, stored } from "./page.js";
import { carefully } from "./presses.js";

const { dataset: site } = document.documentElement;
const api = `${site.root}/api/v1`;
const LATER_MS = 7 * 86_400_000;
const putOff = `watch-push-later${site.root}/${site.player}`;
const subscriber = `watch-push${site.root}`;
const inApp = navigator.standalone === true || matchMedia("(display-mode: standalone)").matches;
const possible = "PushManager" in window && "serviceWorker" in navigator && "Notification" in window;
const apple = /iPhone|iPad|Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 1;

export const pushed = () => site.jsPush === "on";
const show = (state) => carefully(() => (site.jsPush = state));

function stateWithout() {
  if (possible) return Notification.permission === "denied" ? "blocked" : "ask";
  return apple && !inApp && isSecureContext ? "install" : "none";
}

async function call(method, path, content) {
  const answer = await fetch(api + path, { method, headers: { "content-type": "application/json" }, body: JSON.stringify(content) });
  if (!answer.ok) throw new Error(answer.status);
  return answer.status === 204 ? null : answer.json();
}

async function subscribe() {
  if ((await Notification.requestPermission()) !== "granted") throw new Error("not allowed");
  const [{ key }, me] = await Promise.all([call("GET", "/push-key"), call("GET", "/me")]);
  if (me.id !== site.player) return location.reload(); // another tab has changed the player
  await navigator.serviceWorker.register(`${site.root}/notifier.js`);
  const { pushManager } = await navigator.serviceWorker.ready;
  await (await pushManager.getSubscription())?.unsubscribe(); // it may be another player's, or for another key
  const subscription = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
  await call("PUT", "/me/push", subscription.toJSON());
  stored(() => localStorage.setItem(subscriber, site.player));
}

on("click", "[data-push-on]", async (button) => {
  if (button.dataset.jsBusy) return;
  button.dataset.jsBusy = "yes";
  try {
    await subscribe();
    show("on");
    showNote(button.dataset.done);
  } catch {
    show(stateWithout());
    showNote(button.dataset.failed);
  }
  delete button.dataset.jsBusy;
});

on("click", "[data-push-off]", (button) =>
  call("DELETE", "/me/push").then(
    () => {
      unsubscribe().catch(() => {}); // or the service worker would renew it
      show(stateWithout());
      showNote(button.dataset.done);
    },
    () => showNote($("#note").dataset.failed),
  ),
);

on("click", "[data-push-later]", () => {
  stored(() => localStorage.setItem(putOff, Date.now()));
  carefully(() => (site.jsPushLater = ""));
});

if (Date.now() - stored(() => localStorage.getItem(putOff)) < LATER_MS) site.jsPushLater = "";
site.jsPush = $("[data-pushed]") && possible && Notification.permission === "granted" ? "on" : stateWithout();

// The server has stopped pushing to a player who has left this browser. This drops what is on its way, or on show.
async function unsubscribe() {
  const worker = await navigator.serviceWorker.getRegistration();
  await (await worker?.pushManager.getSubscription())?.unsubscribe();
  for (const shown of (await worker?.getNotifications()) ?? []) shown.close();
  localStorage.removeItem(subscriber);
}

if (possible && site.player !== undefined && (stored(() => localStorage.getItem(subscriber)) ?? site.player) !== site.player) {
  unsubscribe().catch(() => {});
}

// Some versions of iOS give the app the browser's cookies. It then has no use for the steps.
if (inApp && $("[data-not-in-app]")) location.replace(`${site.root}/`);
