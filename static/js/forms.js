// Forms keep what was typed, and pages stay with the player that they were drawn for.
import { $, $$, on, showNote, stored } from "./page.js";

const { root, player } = document.documentElement.dataset;
const fields = () => $$("main :is(input:not([type=hidden], [type=file], [type=checkbox], [type=radio], [readonly]), select, textarea)");

// Changing the language or the theme comes back to the same page, with the same things typed.
on("submit", "form[action$='/preferences']", (form) => {
  const back = form.querySelector("[data-here]");
  if (back) back.value = location.pathname.slice(root.length) + location.search;
  const typed = fields().filter(({ name }) => name !== "link" && name !== "key").map(({ name, value }) => [name, value]);
  const options = $("form .options")?.open;
  stored(() => sessionStorage.setItem("watch-typed", JSON.stringify({ path: location.pathname, typed, options })));
});

stored(() => {
  const saved = JSON.parse(sessionStorage.getItem("watch-typed"));
  sessionStorage.removeItem("watch-typed");
  if (saved?.path !== location.pathname) return;
  const typed = new Map(saved.typed);
  for (const field of fields()) field.value = typed.get(field.name) ?? field.value;
  if (saved.options) $("form .options").open = true;
});

// What is too big to import is refused here, without the wait for an upload.
document.addEventListener(
  "submit",
  (event) => {
    const { dataset, elements } = event.target;
    if (!dataset.tooBig) return;
    const [file] = elements.file.files;
    const tooBig = file ? file.size > dataset.mostZip : new Blob([elements.text.value]).size > dataset.mostRecord;
    if (!tooBig) return;
    event.preventDefault();
    showNote(dataset.tooBig);
  },
  true,
);

// When another tab changes the browser's player, a match, an inbox or a key on show here is no longer drawn for whoever is playing.
const playing = `watch-player${root}`;
if (player !== undefined) stored(() => localStorage.setItem(playing, player));
addEventListener("storage", ({ key, newValue }) => {
  if (key !== playing || newValue === player) return;
  if ($("#live")) location.reload();
  $("[data-shown-once]")?.replaceChildren();
});
