// Checks the scripts and styles in static/ against the oldest browser that Watch supports.
// Usage: npm ci --prefix scripts/floor && node scripts/floor/check.js
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { ESLint } from "eslint";
import compat from "eslint-plugin-compat";
import esx from "eslint-plugin-es-x";
import stylelint from "stylelint";

const FLOOR = "15.4";
const browsers = [`ios_saf ${FLOOR}`];
const here = fileURLToPath(new URL(".", import.meta.url));
const home = fileURLToPath(new URL("../..", import.meta.url));
const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

/** What iOS 15.4 lacks and a file may use all the same, because it tests for it first or catches the failure. */
const GUARDED = {
  "static/js/attention.js": ["Notification", "showNotification"],
  "static/js/inbox.js": ["navigator.setAppBadge", "setAppBadge", "getNotifications"],
  "static/js/keys.js": ["PasswordCredential"],
  "static/js/notifier.js": ["navigator.setAppBadge", "setAppBadge", "showNotification", "pushManager", "newSubscription"],
  "static/js/preferences.js": ["Notification", "requestPermission"],
  "static/js/push.js": ["Notification", "requestPermission", "pushManager", "getSubscription", "getNotifications"],
  "static/vendor/htmx.min.js": [
    ...["Navigation", "navigationType", "canIntercept", "hashChange", "startViewTransition", "moveBefore"],
    ...["replaceSync", "adoptedStyleSheets", "Document.parseHTMLUnsafe"],
  ],
};

/** Names of htmx's own, which some part of a newer browser also has. */
const NAMESAKES = ["sourceElement", "createHTML", "createScript"];

/** Styles that iOS 15.4 ignores at no cost to play, as caniuse names them and as MDN does. */
const HARMLESS = {
  caniuse: ["css3-cursors-grab", "css-media-scripting", "css-paged-media", "css-scrollbar"],
  mdn: [
    "at-rules.media.forced-colors",
    "at-rules.media.scripting",
    "at-rules.page",
    "properties.align-content.flex_context.start_end", // used on grids, which have it
    "properties.color-scheme.only_light",
    "properties.container-type",
    "properties.forced-color-adjust",
    "properties.scrollbar-gutter",
    "properties.scrollbar-width",
  ],
};

/** A rule on one line that the browser takes only if it can. */
const SUPPORTS = /^ *@supports \(.*\}$/gm;

/** Each of these must be refused, or the check itself is broken. */
const TOO_NEW = {
  "sample.js": [
    "form.requestSubmit(button);",
    "list.toSorted();",
    "Object.groupBy(list, key);",
    "AbortSignal.timeout(5);",
    "element.checkVisibility();",
    "requestIdleCallback(run);",
    "new CompressionStream('gzip');",
    "/(?<=a)b/.test(text);",
    "class A { static { run(); } }",
  ],
  "sample.css": [
    "a { width: 1cqi; }",
    "a { color: color-mix(in srgb, red, blue); }",
    "a { color: light-dark(red, blue); }",
    "a { & b { color: red; } }",
    "a { grid-template-rows: subgrid; }",
    "a:user-invalid { color: red; }",
    "@container (min-width: 1px) { a { color: red; } }",
    "@media (width > 1px) { a { color: red; } }",
  ],
};

function atTheFloor({ support }) {
  const early = (version) => typeof version === "string" && parseFloat(version.replace("≤", "")) <= parseFloat(FLOOR);
  return [support.safari_ios ?? []].flat().some((each) => early(each.version_added) && !each.flags && !each.prefix && !each.alternative_name);
}

/**
 * The plugins cannot tell what `form` is in `form.requestSubmit()`. MDN's data can tell that nothing on iOS 15.4 has a
 * member of that name.
 */
function missingMembers() {
  const [present, absent, statics] = [new Set(NAMESAKES), new Set(), []];
  for (const [object, members] of Object.entries({ ...data.api, ...data.javascript.builtins })) {
    for (const [name, { __compat: member }] of Object.entries(members)) {
      if (!member) continue;
      // A plain word such as `path` is most often the page's own, so it counts only on the commonest objects.
      const telling = /^[a-z]+[A-Z][A-Za-z]*$/.test(name) || /^(Array|String|Set|Map|Document|(HTML)?Element)$/.test(object);
      if (atTheFloor(member)) present.add(name);
      else if (name.endsWith("_static") && atTheFloor(members.__compat)) statics.push({ object, property: name.replace("_static", "") });
      else if (telling) absent.add(name);
    }
  }
  return [...statics, ...[...absent].filter((name) => !present.has(name)).map((property) => ({ property }))];
}

/** Such as `light-dark()`, which neither style plugin knows. */
function missingFunctions() {
  const types = Object.entries({ ...data.css.types, ...data.css.types.color });
  return types.filter(([name, { __compat: type }]) => type?.description?.includes(`${name}()`) && !atTheFloor(type)).map(([name]) => name);
}

const eslint = new ESLint({
  cwd: home,
  overrideConfigFile: true,
  overrideConfig: [
    esx.configs["flat/restrict-to-es2022"],
    {
      plugins: { compat },
      settings: { browsers, lintAllEsApis: true, ignoreConditionalChecks: true },
      rules: {
        "compat/compat": "error",
        "no-restricted-properties": ["error", ...missingMembers()],
        // The parts of ES2022 and earlier that came to Safari in 16.4.
        "es-x/no-class-static-block": "error",
        "es-x/no-regexp-lookbehind-assertions": "error",
      },
    },
  ],
});

async function faultsInScript(code, file) {
  const [{ messages }] = await eslint.lintText(code, { filePath: file });
  const named = ({ message }) => /^'?([\w.]+)/.exec(message)?.[1];
  return messages.filter((each) => !GUARDED[file]?.includes(named(each))).map(({ line, column, message }) => `${line}:${column} ${message}`);
}

async function faultsInStyles(code, file) {
  const rules = {
    "function-disallowed-list": missingFunctions(),
    "plugin/no-unsupported-browser-features": [true, { browsers, ignore: HARMLESS.caniuse, ignorePartialSupport: true }],
    "plugin/browser-compat": [true, { browserslist: browsers, allow: { features: HARMLESS.mdn, partialImplementation: true } }],
  };
  const plugins = ["stylelint-no-unsupported-browser-features", "stylelint-browser-compat"];
  const { results } = await stylelint.lint({ code: code.replace(SUPPORTS, ""), codeFilename: file, config: { plugins, rules }, configBasedir: here });
  return [...results[0].invalidOptionWarnings, ...results[0].warnings].map(({ line, column, text }) => `${line}:${column} ${text}`);
}

const faultsIn = (code, file) => (file.endsWith(".css") ? faultsInStyles : faultsInScript)(code, file);

const faults = [];
for (const [file, samples] of Object.entries(TOO_NEW)) {
  for (const code of samples) if (!(await faultsIn(code, file)).length) faults.push(`The check let this through: ${code}`);
}
const files = readdirSync(`${home}static`, { recursive: true }).filter((name) => /\.(css|js)$/.test(name));
for (const file of files.map((name) => `static/${name}`).sort()) {
  for (const fault of await faultsIn(readFileSync(home + file, "utf8"), file)) faults.push(`${file}:${fault}`);
}
console.log(faults.join("\n") || `${files.length} scripts and style sheets need nothing newer than iOS ${FLOOR}.`);
process.exitCode = faults.length || !files.length ? 1 : 0;
