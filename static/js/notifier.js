// The service worker. It shows pushes, opens the match when one is tapped, and stands in for a page that cannot be had.
const REMEMBERED = 200;
let queue = Promise.resolve();

/** A server that got no answer from the push service sends the same message again. */
async function isNew(id) {
  const shown = await caches.open("watch-shown");
  const key = new URL(`shown/${id}`, registration.scope);
  if (await shown.match(key)) return false;
  await shown.put(key, new Response());
  for (const old of (await shown.keys()).slice(0, -REMEMBERED)) await shown.delete(old);
  return true;
}

/** WebKit ends a subscription whose pushes show nothing. So a repeat is shown too, in place of its tag's, with no sound. */
async function show({ id, title, body, lang, url, tag, count }) {
  const news = await isNew(id).catch(() => true);
  const sound = news ? { renotify: true } : { silent: true };
  await registration.showNotification(title, { body, lang, tag, data: url, icon: "favicon.ico", ...sound });
  if (news) await navigator.setAppBadge?.(count);
}

async function subscribeAgain(replacement) {
  const subscription = replacement ?? (await newSubscription());
  await fetch("api/v1/me/push", { method: "PUT", headers: { "content-type": "application/json" }, body: JSON.stringify(subscription) });
}

async function newSubscription() {
  const { key } = await (await fetch("api/v1/push-key")).json();
  return registration.pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
}

addEventListener("install", () => skipWaiting());

addEventListener("activate", (event) => event.waitUntil(Promise.all([clients.claim(), registration.navigationPreload?.enable()])));

// No page is ever served from a cache but the one that says that there is no connection, and its parts.
addEventListener("fetch", (event) => {
  const { mode, method, url } = event.request;
  const kept = (address) => async (error) => (await caches.match(address, { ignoreVary: true })) ?? Promise.reject(error);
  if (mode === "navigate" && method === "GET") {
    const page = Promise.resolve(event.preloadResponse).then((answer) => answer ?? fetch(event.request));
    event.respondWith(page.catch(kept(new URL("offline", registration.scope))));
  } else if (/\/(all\.css|offline\.js|tab\.svg)$/.test(url)) {
    event.respondWith(fetch(event.request).catch(kept(url)));
  }
});

addEventListener("push", (event) => {
  queue = queue.then(() => show(event.data.json())).catch(() => {});
  event.waitUntil(queue);
});

addEventListener("pushsubscriptionchange", (event) => event.waitUntil(subscribeAgain(event.newSubscription)));

addEventListener("notificationclick", (event) => {
  const url = event.notification.data;
  event.notification.close();
  const tabs = clients.matchAll({ type: "window", includeUncontrolled: true });
  event.waitUntil(tabs.then((open) => open.find((tab) => tab.url === url)?.focus() ?? clients.openWindow(url)));
});
