// A service worker that only opens the match when its notification is tapped. It caches nothing.
addEventListener("notificationclick", (event) => {
  const url = event.notification.data;
  event.notification.close();
  const tabs = clients.matchAll({ type: "window", includeUncontrolled: true });
  event.waitUntil(tabs.then((open) => open.find((tab) => tab.url === url)?.focus() ?? clients.openWindow(url)));
});
