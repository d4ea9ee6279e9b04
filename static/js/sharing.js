// Links and pictures on their way to someone else.
import { $, on, showNote } from "./page.js";

async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // The clipboard API is missing on plain HTTP, which is what a home network has.
    const [holder, focused] = [document.createElement("textarea"), document.activeElement];
    Object.assign(holder, { value: text, readOnly: true }).style.cssText = "position:fixed;top:0;opacity:0";
    document.body.append(holder);
    holder.select();
    holder.setSelectionRange(0, text.length);
    const copied = document.execCommand("copy");
    holder.remove();
    focused?.focus({ preventScroll: true });
    return copied;
  }
}

on("click", "[data-copy]", async (button, event) => {
  event.preventDefault();
  const text = button.dataset.copy ? $(button.dataset.copy).value : button.href;
  showNote((await copy(text)) ? button.dataset.done : text);
});

on("focusin", "input[readonly]", (input) => input.select());

document.documentElement.toggleAttribute("data-js-share", "share" in navigator);
on("click", "[data-share]", (button) => {
  navigator.share({ text: button.dataset.text, url: $(button.dataset.share).value }).catch(() => {}); // or cancelled
});

// The server draws an SVG. Chat apps want a PNG.
on("click", "[data-picture]", async (link, event) => {
  event.preventDefault();
  const image = new Image();
  image.src = `${link.href}${link.search ? "&" : "?"}at=${Date.now()}`;
  try {
    await image.decode();
  } catch {
    return showNote($("#note").dataset.failed);
  }
  const canvas = Object.assign(document.createElement("canvas"), { width: image.width, height: image.height });
  canvas.getContext("2d").drawImage(image, 0, 0);
  Object.assign(document.createElement("a"), { href: canvas.toDataURL(), download: "watch-position.png" }).click();
});

// A private link's secret follows the "#". It leaves the address bar, and goes to the server in a form.
function openPrivateLink() {
  const form = $("[data-private-link]");
  if (!form || !location.hash) return;
  form.elements.link.value = location.hash;
  if (form.dataset.privateLink === "on-a-tap") {
    form.elements.link.closest("label").hidden = true; // a chat app's preview may run scripts, and must not use it up
    return;
  }
  history.replaceState(null, "", location.pathname);
  form.submit();
}

addEventListener("hashchange", openPrivateLink);
openPrivateLink();
