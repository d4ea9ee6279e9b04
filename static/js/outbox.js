// A move, a laid board and "Next round" wait here, and in the browser's storage, until the server has them.
// Each names its player and the position that it was made on, so the server carries it out once at most, and only there.
import { deliver } from "./delivery.js";
import { $, $$, panel, showNote, stored, tellOf, whenDrawn } from "./page.js";
import { regionsAtHand } from "./regions.js";

const KEPT_MS = 14 * 24 * 3600_000; // the longest that a match waits for a move
const WAITS = ".match [data-mover] .legal, .match #confirm-layout, .match #go-on";
const { root, player } = document.documentElement.dataset;
const PREFIX = `watch-outbox${root} `;
const keyFor = (url) => `${PREFIX}${player} ${url.slice(0, url.lastIndexOf("/"))}`;
let waiting; // this page's one: {message, ctx, stop, stuck, answered}

const read = (key) => stored(() => JSON.parse(localStorage.getItem(key)));
const save = (message) => stored(() => localStorage.setItem(keyFor(message.url), JSON.stringify(message)));
const isSaved = ({ url, at }) => read(keyFor(url))?.at === at; // another tab may have put a newer one in its place
const forget = (message) => isSaved(message) && localStorage.removeItem(keyFor(message.url));

const roundOn = (page) => Number(page.querySelector("#panel.match")?.dataset.scene.split("/")[1]);

function layoutOn(page) {
  const letters = [...page.querySelectorAll("[data-square] > .tile")].map((tile) => /\bt-(\w)/.exec(tile.className)[1]);
  return letters.join("").match(/.{5}/g)?.join("/");
}

/** What was pressed, and on what. */
function messageOf(control, { action, body }) {
  const fields = Object.fromEntries(body);
  if (fields.seen) delete fields.version; // the opponent may begin the next round meanwhile
  if (fields.layout) {
    fields.layout = layoutOn(document); // with any swaps that the server has yet to hear of
    if (panel().matches(".playing")) fields.version = panel().dataset.version; // before that, the friend may join meanwhile
  }
  const selector = fields.square ? `[data-mover] .legal[data-square="${fields.square}"]` : `#${control.id}`;
  return { url: action, fields, selector, ply: $$("#strip [data-ply]").length + 1, at: Date.now() };
}

/** Whether the page still shows what the press was made on. */
function stillFits({ fields, selector }) {
  const { version = panel().dataset.version, round } = fields;
  return $(selector) && roundOn(document) === Number(round) && version === panel().dataset.version;
}

/** Whether a drawing of the match shows it done. */
function isDoneOn(page, { fields, ply }) {
  if (fields.seen) return roundOn(page) > Number(fields.round);
  if (roundOn(page) !== Number(fields.round)) return false;
  if (fields.layout) return !page.querySelector("[data-swaps]") && layoutOn(page) === fields.layout;
  return page.querySelector(`#strip [data-ply="${ply}"]`)?.textContent === fields.square;
}

/** The server refuses a second copy of what it has done. That is no news to the player. */
function withoutRefusalOfCopy(text, message) {
  const answer = Object.assign(document.createElement("template"), { innerHTML: text });
  if (!isDoneOn(answer.content, message)) return text;
  answer.content.querySelector("#note")?.remove();
  return answer.innerHTML;
}

/** Takes the place of htmx's one try. */
async function send(own) {
  const stuck = () => {
    own.stuck = true;
    tellOf("stuck", own.ctx);
  };
  const regions = regionsAtHand();
  const answer = await deliver(own.message, { signal: own.stop.signal, stuck, headers: regions.headers });
  if (!answer) return new Response(null, { status: 204 });
  const [{ status, headers }, text] = [answer, regions.whole(answer.text)];
  own.answered = true;
  forget(own.message);
  if (own.stuck) tellOf("got-through", own.message);
  return new Response(status < 400 ? text : withoutRefusalOfCopy(text, own.message), { status, headers });
}

/** Is shown every press, and keeps those that wait. False if it is not to be sent, because of one that is waiting. */
export function admit(ctx) {
  const control = ctx.request.submitter ?? ctx.sourceElement;
  if (waiting?.ctx) {
    const rival = control.matches(`[data-square], ${WAITS}`);
    if (rival || waiting.stuck) showNote($("#note").dataset[rival ? "stale" : "failed"]);
    return !rival && !waiting.stuck;
  }
  if (!control.matches(WAITS)) return true;
  const own = { message: waiting?.message ?? messageOf(control, ctx.request), ctx, stop: new AbortController() };
  Object.assign(ctx, { message: own.message, fetch: () => send(own) });
  save(own.message);
  waiting = own;
  return true;
}

document.addEventListener("watch:ended", ({ detail: ctx }) => {
  if (waiting?.ctx === ctx) waiting = undefined;
});

/** A push or a reload can show that it was done although no answer came, or that it is too late for it. */
function dropIfOvertaken() {
  if (!waiting || stillFits(waiting.message)) return;
  const { message, ctx, stop, answered } = waiting;
  waiting = undefined;
  if (answered) return;
  forget(message);
  if (ctx) ctx.abandoned = true;
  stop?.abort();
  if (!isDoneOn(document, message)) showNote($("#note").dataset.overtaken);
}

whenDrawn(dropIfOvertaken);

function pressAgain(message) {
  waiting = { message };
  dropIfOvertaken();
  const control = waiting && $(message.selector);
  if (control?.matches("[hx-post]")) control.click();
  else control?.form.dispatchEvent(new SubmitEvent("submit", { bubbles: true, cancelable: true, submitter: control }));
}

/** The player has left that match's page. If it is refused, it is kept, so that they are told when they go back. */
async function sendFromElsewhere(message) {
  const { status, headers } = await deliver(message);
  if (status === 200 && !headers.has("hx-redirect")) forget(message);
  else if (isSaved(message)) save({ ...message, refused: true });
}

// What an earlier page left. It comes after htmx has started, and goes only from a page of the same player.
addEventListener("DOMContentLoaded", () => {
  const here = $(".match #act")?.getAttribute("action");
  for (const key of stored(() => Object.keys(localStorage).filter((each) => each.startsWith(PREFIX))) ?? []) {
    const message = read(key);
    if (!message || Date.now() - message.at > KEPT_MS) localStorage.removeItem(key);
    else if (here && key === keyFor(here)) pressAgain(message);
    else if (key === keyFor(message.url) && !message.refused) sendFromElsewhere(message);
  }
});
