// The socket's watchdog. The server sends something every five seconds, so a longer silence is a dead link.
import { $ } from "./page.js";

const SILENCE_MS = 12_000;
const BEAT_MS = 6000;
const GRACE_MS = 1000; // a reconnection quicker than this is not worth mentioning
const GONE = 4404;
const live = $("#live");
let heard = Date.now();
let warning;

function lost() {
  warning ??= setTimeout(() => ($("#offline").textContent = $("#offline").dataset.text), GRACE_MS);
}

function reconnect() {
  lost();
  heard = Date.now() - SILENCE_MS + BEAT_MS; // if this try fails too, the next comes sooner
  htmx.process(live, true);
}

function reconnectAfter(silence) {
  if (Date.now() - heard > silence) reconnect();
}

if (live) {
  live.addEventListener("htmx:ws:before:message:incoming", () => {
    heard = Date.now();
    clearTimeout(warning);
    warning = undefined;
    $("#offline").textContent = "";
  });
  live.addEventListener("htmx:ws:close", ({ detail }) => (detail.code === GONE ? location.reload() : lost()));
  addEventListener("offline", lost);
  addEventListener("online", reconnect);
  document.addEventListener("visibilitychange", () => document.hidden || reconnectAfter(BEAT_MS));
  setInterval(reconnectAfter, 1000, SILENCE_MS);
}
