// The pages work without any of this. No rule of the game is written in JavaScript.
import "./preferences.js";
import "./presses.js";
import "./requests.js";
import "./menus.js";
import "./forms.js";
import "./keyboard.js";
import "./pointer.js";
import "./scenes.js";
import "./sharing.js";
import "./dates.js";
import "./live.js";
import "./attention.js";
import "./inbox.js";
import "./keys.js";
import "./pairings.js";

document.documentElement.toggleAttribute("data-js-on", true);
