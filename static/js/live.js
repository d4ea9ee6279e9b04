// The socket's watchdog. The server sends something every five seconds, so a longer silence is a dead link.
import { setClock, stopClock } from "./clocks.js";
import { $ } from "./page.js";

const SILENCE_MS = 12_000;
const BEAT_MS = 6000;
const GRACE_MS = 1000; // a reconnection quicker than this is not worth mentioning
const RELOAD = 4404;
const live = $("#live");
let heard;
let warning;
let socket;

// The steady clock may stand still while a device sleeps, and the time of day may be set back: either can tell.
const hear = (ago = 0) => (heard = [Date.now() - ago, performance.now() - ago]);
const silence = () => Math.max(Date.now() - heard[0], performance.now() - heard[1]);

function lost() {
  warning ??= setTimeout(() => ($("#offline").textContent = $("#offline").dataset.text), GRACE_MS);
}

function reconnect() {
  lost();
  hear(SILENCE_MS - BEAT_MS); // if this try fails too, the next comes sooner
  htmx.process(live, true);
}

function reconnectAfter(milliseconds) {
  if (silence() > milliseconds) reconnect();
}

/** A player whose page is hidden is not looking at it, and so gets pushes. */
function sayIfOnScreen() {
  if (socket?.readyState === WebSocket.OPEN) socket.send(document.hidden ? "hidden" : "shown");
}

if (live) {
  hear();
  live.addEventListener("htmx:ws:before:message:incoming", ({ detail: { connection, message } }) => {
    if (socket !== connection.socket) {
      socket = connection.socket;
      sayIfOnScreen();
    }
    hear();
    clearTimeout(warning);
    warning = undefined;
    $("#offline").textContent = "";
    const beat = message.data.startsWith("{") && JSON.parse(message.data);
    if (beat && "left_ms" in beat) setClock(beat.left_ms, beat.runs);
  });
  document.addEventListener("visibilitychange", sayIfOnScreen);
  live.addEventListener("htmx:ws:close", ({ detail: { code, reason } }) => {
    if (code === RELOAD) return location.reload();
    // When it is this device that has lost the link, the server's clock runs on, and so does ours.
    if (reason === "closed" && navigator.onLine && !warning) stopClock();
    lost();
  });
  addEventListener("offline", lost);
  addEventListener("online", reconnect);
  document.addEventListener("visibilitychange", () => document.hidden || reconnectAfter(BEAT_MS));
  setInterval(reconnectAfter, 1000, SILENCE_MS);
}
