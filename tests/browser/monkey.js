// Watches a page for test_monkey.py. It knows what a person can see, and nothing of how the page guards its controls.
const CONTROLS = "#panel :is(button, summary):not([data-look])"; // looking back sends nothing
const REACTION_MS = 300; // a person who looked longer ago than this has seen what is there now
const SETTLED_MS = 900;
const FINGER_PX = 20;
const since = new Map(); // when each control, as it looks and where it is, first appeared
const taps = [];
let aimed;
let lastTap = { at: -Infinity };
let menuAt = -Infinity;

function describe(control) {
  if (!control) return null;
  const board = document.querySelector(".board-area");
  const round = document.querySelector("#score-sheet .current th")?.textContent;
  const { square } = control.dataset;
  const label = square ?? control.textContent.trim().replace(": your turn", "");
  const kind = square ? (board.id === "laying" ? "tile" : "square") : control.matches("summary") ? "menu" : "button";
  const rematch = control.id === "rematch";
  const withinRound = square || /round|board|Shuffle/.test(label);
  return { kind, label: rematch ? "Rematch" : label, about: control.id, round: withinRound ? round : undefined };
}

const scene = () => document.querySelector("#panel").dataset.scene;

function look(control) {
  const { x, y } = control.getBoundingClientRect();
  return JSON.stringify([describe(control), Math.round((x + scrollX) / 4), Math.round((y + scrollY) / 4)]);
}

function notice() {
  const present = new Set([...document.querySelectorAll(CONTROLS)].filter((each) => each.checkVisibility()).map(look));
  for (const key of since.keys()) if (!present.has(key)) since.delete(key);
  for (const key of present) if (!since.has(key)) since.set(key, performance.now());
}

const centre = (box) => [box.x + box.width / 2, box.y + box.height / 2];
const holds = (box, [x, y], rim = 0) => box.left - rim <= x && x <= box.right + rim && box.top - rim <= y && y <= box.bottom + rim;

function uncovered(control) {
  const point = centre(control.getBoundingClientRect());
  const covers = [...document.querySelectorAll(".menu[open] .menu-panel, #note p")];
  const onScreen = point[1] > 0 && point[1] < innerHeight;
  return onScreen && !covers.some((each) => !each.contains(control) && holds(each.getBoundingClientRect(), point, FINGER_PX));
}

/** Choose a control, with `chance` between 0 and 1 and `weights` by label, and say where it is. */
window.aim = (chance, weights) => {
  if (!("jsOn" in document.documentElement.dataset)) return null; // until then, the page works as it does without scripts
  const usable = (each) => each.checkVisibility() && !each.ariaDisabled && uncovered(each);
  const weight = (each) => (each.matches(".legal") ? weights.legal : (weights[describe(each).label] ?? weights[describe(each).kind]));
  const controls = [...document.querySelectorAll(CONTROLS)].filter(usable);
  let left = chance * controls.reduce((sum, each) => sum + weight(each), 0);
  const control = controls.find((each) => (left -= weight(each)) < 0);
  if (!control) return null;
  aimed = { control, box: control.getBoundingClientRect(), seen: describe(control), key: look(control), at: performance.now(), taps: 0 };
  return centre(control.getBoundingClientRect());
};

addEventListener(
  "pointerup",
  ({ clientX, clientY }) => {
    const [now, target] = [performance.now(), aimed];
    const second = target && target.taps++ > 0;
    const tap = { at: now, seen: target?.seen, late: !target || now - (second ? lastTap.at : target.at) > REACTION_MS };
    tap.again = second && lastTap.counted && !tap.late;
    const near = taps.some(({ at, x, y }) => now - at < SETTLED_MS && holds(target?.box ?? {}, [x, y]));
    const dismisses = target?.control.dataset.square && document.querySelector(".menu[open]");
    const calm = now - menuAt > SETTLED_MS && !near && !dismisses;
    taps.push({ at: now, x: clientX, y: clientY });
    const steady = target && now - since.get(target.key) > SETTLED_MS && !target.control.ariaDisabled;
    const stillThere = steady && uncovered(target.control) && holds(target.control.getBoundingClientRect(), [clientX, clientY]);
    lastTap = { ...tap, mustCount: stillThere && calm && !second };
  },
  true,
);

/** A browser hands over input in order, so a tap whose click has not come by the next touch never had one. */
addEventListener("pointerdown", () => lastTap.mustCount && !lastTap.counted && report({ type: "vanished", ...lastTap.seen }), true);

let pressed;
addEventListener(
  "click",
  ({ target, isTrusted }) => {
    const picked = document.querySelector("[data-js-picked]")?.value;
    if (isTrusted) pressed = { ...describe(target.closest(CONTROLS)), picked, dimmed: target.closest("[aria-disabled]") !== null };
  },
  true,
);

// Only a click that the page let through gets this far.
addEventListener("click", ({ isTrusted }) => {
  if (!isTrusted || !pressed.kind) return;
  lastTap.counted = true;
  report({ type: "pressed", ...pressed, scene: scene(), seen: lastTap.late ? null : lastTap.seen, again: lastTap.again });
});

addEventListener("toggle", () => (menuAt = performance.now()), true);
addEventListener("DOMContentLoaded", () => {
  report({ type: "arrived" });
  setInterval(notice, 40);
  const note = document.querySelector("#note");
  new MutationObserver((changes) => {
    const said = changes.flatMap(({ addedNodes }) => [...addedNodes].map((each) => each.textContent));
    if (said.includes(note.dataset.overtaken)) report({ type: "overtaken", scene: scene() });
  }).observe(note, { childList: true });
  document.addEventListener("htmx:after:settle", ({ target }) => {
    notice();
    report({ type: "drawn", scene: scene() });
    if (target.id === "note" && target.textContent.trim()) report({ type: "note" });
  });
});

// A request is reported after the click that made it. Whatever htmx did not begin is the outbox's copy of a press.
const [send, numbers] = [window.fetch, new Map()];
let begun;
addEventListener("htmx:before:request", ({ detail: { ctx }, defaultPrevented }) => (begun = !defaultPrevented && ctx));
window.fetch = (url, request) => {
  if (request?.method === "POST") {
    const [sent, number] = [{ route: url.split("/").at(-1), form: Object.fromEntries(request.body) }, numbers.size];
    if (begun) {
      numbers.set(begun, number);
      setTimeout(() => report({ type: "sent", number, ...sent }));
    } else report({ type: "sent again", ...sent });
    begun = undefined;
  }
  return send(url, request);
};

// One that leads to another page is under way until that page arrives.
addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  if (!numbers.has(ctx) || ctx.hx?.redirect) return;
  setTimeout(() => report({ type: "answered", number: numbers.get(ctx), status: ctx.response?.status ?? 0 }));
});
