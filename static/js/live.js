// The socket's watchdog. The server sends something every five seconds, so a longer silence is a dead link.
import { setClock, stopClock } from "./clocks.js";
import { $, panel, tellOf, whenDrawn } from "./page.js";
import { busy } from "./requests.js";
import { pageId, wholePush } from "./regions.js";
import { showTrouble } from "./trouble.js";

const SILENCE_MS = 12_000;
const BEAT_MS = 6000;
const GRACE_MS = 1000; // a reconnection quicker than this is not worth mentioning
const ANSWER_MS = 250; // how long an answer may trail the news of it
const RELOAD = 4404;
const live = $("#live");
let heard;
let warning;
let socket;
let latest = 0; // the number of the latest change that the server has told of

// The steady clock may stand still while a device sleeps, and the time of day may be set back: either can tell.
const hear = (ago = 0) => (heard = [Date.now() - ago, performance.now() - ago]);
const silence = () => Math.max(Date.now() - heard[0], performance.now() - heard[1]);

function say(word) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(word);
}

function lost() {
  warning ??= setTimeout(showTrouble, GRACE_MS, "lost", true);
}

function connect() {
  htmx.process(live, true);
  htmx.trigger(live, "listening");
}

function reconnect() {
  lost();
  hear(SILENCE_MS - BEAT_MS); // if this try fails too, the next comes sooner
  connect();
}

function reconnectAfter(milliseconds) {
  if (silence() > milliseconds) reconnect();
}

/** A player whose page is hidden is not looking at it, and so gets pushes. */
const sayIfOnScreen = () => say(document.hidden ? "hidden" : "shown");

/** The answer that had the change is lost. */
const askIfBehind = () => Number(panel().dataset.seq) < latest && say("again");

function takeIn(beat) {
  if ("left_ms" in beat && !$(".board-area[data-js-ahead]:not([data-js-unsure])")) setClock(beat.left_ms, beat.runs);
  if ("ping" in beat) say(`pong ${beat.ping}`);
  if ("slow" in beat) showTrouble("slow", beat.slow);
  if ("others" in beat) tellOf("elsewhere", beat);
  if ("seq" in beat) {
    latest = beat.seq;
    setTimeout(askIfBehind, busy() ? ANSWER_MS : 0);
  }
}

if (live) {
  hear();
  live.addEventListener("htmx:ws:before:message:incoming", ({ detail: { connection, message } }) => {
    if (socket !== connection.socket) {
      socket = connection.socket;
      sayIfOnScreen();
      if (warning) tellOf("connected");
      if ($("#panel.match")) say(`page ${pageId}`);
    }
    hear();
    clearTimeout(warning);
    warning = undefined;
    showTrouble("lost", false);
    if (message.data.startsWith("{")) takeIn(JSON.parse(message.data));
    else message.data = wholePush(message.data, connection);
  });
  whenDrawn(() => $("#panel.match:not(.playing)") && showTrouble("slow", false));
  document.addEventListener("visibilitychange", sayIfOnScreen);
  live.addEventListener("htmx:ws:close", ({ detail: { code, reason } }) => {
    if (code === RELOAD) return location.reload();
    // When it is this device that has lost the link, the server's clock runs on, and so does ours.
    if (reason === "closed" && navigator.onLine && !warning) stopClock();
    lost();
  });
  addEventListener("offline", lost);
  addEventListener("online", reconnect);
  // A move has got through after all. A socket that has been silent since it was made did not outlive the trouble.
  document.addEventListener("watch:got-through", ({ detail: { at } }) => reconnectAfter(warning ? 0 : Date.now() - at));
  document.addEventListener("visibilitychange", () => document.hidden || reconnectAfter(BEAT_MS));
  setInterval(reconnectAfter, 1000, SILENCE_MS);
  if (window.htmx) connect();
}
