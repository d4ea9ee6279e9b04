// Stops a page's time `gap` ms after the next click, until the one after it. However busy the machine is, the page
// then sees a double tap with that gap.
(gap) => {
  const [now, set, clear] = [performance.now.bind(performance), setTimeout.bind(window), clearTimeout.bind(window)];
  const late = new Map();
  let stop = Infinity;

  function resume() {
    removeEventListener("click", clicked, true);
    delete performance.now;
    [stop, window.setTimeout] = [Infinity, set];
    for (const call of late.values()) call();
    late.clear();
  }

  function clicked(event) {
    if (!event.isTrusted) return;
    if (stop === Infinity) stop = now() + gap;
    else set(resume);
  }

  addEventListener("click", clicked, true);
  performance.now = () => Math.min(now(), stop);
  window.clearTimeout = (id) => late.delete(id) || clear(id);
  window.setTimeout = (call, wait = 0, ...given) => {
    const due = performance.now() + wait;
    const id = set(() => (due > stop ? late.set(id, () => call(...given)) : call(...given)), wait);
    return id;
  };
}
