// The server leaves out of a match's panel the regions that this page already has. They are put back before htmx sees it.
const REGION = /<!--@(.{8})-->([^]*?)<!--@-->|<!--=(\d+)-->/g;
const onSockets = new WeakMap();
let pushed = []; // each region is [name, markup]
let answered = [];

/** It tells this page's socket from those of the player's other tabs. */
export const pageId = Math.random().toString(36).slice(2);

function fill(text, has) {
  const regions = [];
  const whole = text.replace(REGION, (_, name, markup, place) => {
    regions.push(place ? has[place] : [name, markup]);
    return regions.at(-1)[1];
  });
  return [whole, regions];
}

/** A push builds on the one before it. */
export function wholePush(text, connection) {
  [text, pushed] = fill(text, onSockets.get(connection));
  onSockets.set(connection, pushed);
  return text;
}

/** An answer builds on what its request names, whatever has been pushed meanwhile. */
export function regionsAtHand() {
  const has = [...new Map([...pushed, ...answered])];
  function whole(text) {
    [text, answered] = fill(text, has);
    return text;
  }
  return { headers: { "watch-page": pageId, "watch-has": has.map(([name]) => name).join(" ") }, whole };
}
