// Keeping requests honest: they go in order, a failure shows, and an old answer never replaces a newer one.
import { admit } from "./outbox.js";
import { $, clearNote, floatNote, on, panel, showNote, tellOf } from "./page.js";

const SEND_AGAIN_MS = 10_000;
const PUSH_WAIT_MS = 1200; // how long the push may trail a lost answer
const waiting = []; // the presses that htmx has queued, with the one under way first
let doubted; // a press whose answer was lost, and that no push has confirmed

export const busy = () => waiting.length > 0;
const acted = () => panel()?.dataset.acted;
export const carriedOut = (ctx) => "acted" in ctx && ctx.acted !== acted();

/** Nothing more will come of this press. */
function end(ctx) {
  ctx.ended = true;
  tellOf("ended", ctx);
}

document.addEventListener("htmx:config:request", (event) => {
  const { ctx } = event.detail;
  if (ctx.sourceElement.matches("[hx-trigger]")) return;
  const { action, body, submitter } = ctx.request;
  ctx.press = `${action} ${new URLSearchParams(body)}`;
  const repeats = (submitter?.dataset.square ? submitter.form : submitter ?? ctx.sourceElement).matches("[data-repeats]");
  const twice = !repeats && waiting.some(({ press }) => press === ctx.press);
  if (twice || !admit(ctx)) return event.preventDefault();
  ctx.queued = busy();
  ctx.inPanel = panel()?.contains(ctx.sourceElement);
  ctx.board = ctx.sourceElement.dataset.board;
  ctx.builds = !waiting.some((each) => (each.request.submitter ?? each.sourceElement).matches("[data-surprises]"));
  waiting.push(ctx);
  doubted = undefined;
  clearNote();
  tellOf("pressed", ctx);
  stopWaitingIfConfirmed();
});

/**
 * "Next move" and a swap build on the presses before them, so they are aimed when their turn comes. Nothing builds on
 * a shuffle that was not yet on show. False if the press is not to be sent.
 */
function aim({ sourceElement, request, builds, board }) {
  const now = document.getElementById(sourceElement.id);
  if (now?.matches("a[data-repeats]")) return (request.action = now.getAttribute("hx-get"));
  // In a match the server knows what a press was made on. Elsewhere only the page knows that a question is answered.
  if (panel()?.matches(":not(.match)") && sourceElement.matches("form") && (!now || "locked" in now.dataset || now.dataset.board !== board)) {
    showNote($("#note").dataset.stale);
    return false;
  }
  const url = new URL(request.action, location.href);
  for (const field of (builds && now?.elements) || []) {
    if ("latest" in field.dataset) (request.body ?? url.searchParams).set(field.name, field.value);
  }
  return (request.action = url.pathname + url.search);
}

document.addEventListener("htmx:before:request", (event) => {
  const { ctx } = event.detail;
  if (ctx.abandoned || (ctx.queued && !aim(ctx))) event.preventDefault();
  else if (!ctx.message) ctx.acted = acted(); // the outbox judges for itself what has become of a message
});

document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  if (!waiting.includes(ctx)) return;
  if (doubted !== ctx) end(ctx);
  const done = () => waiting.splice(waiting.indexOf(ctx), 1);
  if (ctx.hx?.redirect) setTimeout(done, SEND_AGAIN_MS); // the page is on its way out
  else done();
  waiting.forEach(keepInQueue);
});

/** A control that a redraw has removed inherits no queue. htmx would send its press apart, and leave those behind it unsent. */
function keepInQueue({ sourceElement, inPanel }) {
  if (inPanel && !sourceElement.isConnected) sourceElement.setAttribute("hx-sync", panel().getAttribute("hx-sync:inherited"));
}

/** A push can show that a press was carried out before its answer comes, or when the answer never does. */
function stopWaitingIfConfirmed() {
  const [current, next] = waiting;
  if (next && carriedOut(current) && !current.response) current.request.abort();
  if (doubted && carriedOut(doubted)) {
    doubted = undefined;
    clearNote();
  }
}

function failed(ctx) {
  if (!ctx.press || carriedOut(ctx)) return;
  for (const each of waiting) each.abandoned ||= !each.message; // they may have counted on this one
  doubted = ctx;
  const tell = () => {
    end(ctx);
    if (doubted === ctx && !waiting.some((each) => each.message)) showNote($("#note").dataset.failed);
  };
  setTimeout(tell, acted() && navigator.onLine ? PUSH_WAIT_MS : 0);
}

document.addEventListener("htmx:error", ({ detail }) => detail.ctx && failed(detail.ctx));

// An error page from a proxy is not ours to draw. All of ours name their language.
document.addEventListener("htmx:before:response", (event) => {
  const { ctx } = event.detail;
  if (ctx.response.status >= 400 && !ctx.response.headers.has("content-language")) {
    event.preventDefault();
    failed(ctx);
  }
});

// The answer to a move and the push that follows the opponent's reply can arrive in either order.
document.addEventListener("htmx:before:swap", ({ detail }) => {
  const older = detail.tasks.findIndex((task) => {
    const match = task.fragment.querySelector("#panel.match");
    return match && Number(match.dataset.seq) < Number(panel().dataset.seq);
  });
  if (older >= 0) detail.tasks.splice(older, 1);
});

document.addEventListener("htmx:after:settle", (event) => {
  if (event.target.id === "note") floatNote();
  else stopWaitingIfConfirmed();
});

// A plain form is sent once, however slow its answer is.
on("submit", "form[method=post]:not([hx-post])", (form, event) => {
  if (event.defaultPrevented) return;
  const { submitter, timeStamp } = event;
  if (form.sent?.submitter === submitter && timeStamp - form.sent?.timeStamp < SEND_AGAIN_MS) event.preventDefault();
  else form.sent = { submitter, timeStamp };
});

on("click", "[aria-disabled=true]", (_, event) => event.preventDefault());

// A page that Back restores from memory may be out of date, or no longer ours.
addEventListener("pageshow", (event) => {
  if (!event.persisted) return;
  if ($("#panel.match")) location.reload();
  for (const form of document.forms) form.sent = undefined;
});
