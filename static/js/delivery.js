// Posts a form again and again until the server itself answers. It must be a form that does no harm when sent twice.
const AFTER_FAILURE_MS = 1000;
const AFTER_SILENCE_MS = 2000; // a request that hangs is joined by another, since it may be slow and not dead
const GIVE_UP_MS = 8000; // on one request: a browser has only six connections to a server
const EAGER_TRIES = 60;
const LATER = [429, 503];
const CHANCES = ["online", "visibilitychange", "watch:connected"];

/** A proxy's error and a hotel's sign-in page are not ours. All of ours name their language, or lead elsewhere. */
const isOurs = ({ headers }) => headers.has("content-language") || headers.has("hx-redirect");

/** Resolves to `{status, headers, text}`, or to nothing once `signal` stops it. `stuck` hears of each try that fails. */
export function deliver({ url, fields }, { signal, stuck, headers: extra } = {}) {
  return new Promise((resolve) => {
    let [tries, over, timer] = [0, false];

    function finish(answer) {
      over = true;
      clearTimeout(timer);
      for (const type of CHANCES) removeEventListener(type, send, true);
      resolve(answer);
    }

    function sendIn(milliseconds) {
      clearTimeout(timer);
      timer = setTimeout(send, milliseconds * (tries > EAGER_TRIES ? 4 : 1));
    }

    async function send() {
      const [number, request] = [++tries, new AbortController()];
      const limit = setTimeout(() => request.abort(), GIVE_UP_MS);
      let pause = AFTER_FAILURE_MS;
      if (number > 1) stuck?.();
      sendIn(AFTER_SILENCE_MS);
      try {
        const body = new URLSearchParams(fields);
        const answer = await fetch(url, { method: "POST", headers: { "hx-request": "true", ...extra }, body, signal: request.signal });
        const { status, headers } = answer;
        if (isOurs(answer) && !LATER.includes(status)) finish({ status, headers, text: await answer.text() });
        else if (isOurs(answer)) pause = headers.get("retry-after") * 1000 || pause;
      } catch {
        // The link is down.
      }
      clearTimeout(limit);
      if (over) return;
      stuck?.();
      if (number === tries) sendIn(pause);
    }

    for (const type of CHANCES) addEventListener(type, send, true);
    signal?.addEventListener("abort", () => finish());
    send();
  });
}
