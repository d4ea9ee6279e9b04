// The pages work without any of this. No rule of the game is written in JavaScript.
import "./preferences.js";
import "./looking.js";
import "./presses.js";
import "./requests.js";
import "./ahead.js";
import "./steps.js";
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
import "./install.js";

window.htmx?.initialize(); // left to itself it starts on a timer, and a press before that would load a new page
document.documentElement.toggleAttribute("data-js-on", true);
