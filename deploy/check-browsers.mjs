// Fails if the page, or a game's page module, uses what Safari on iOS 15.4 lacks, going by MDN's compatibility data.
// It matches names in minified code, so it cannot tell a new method from an older one of the same name.
// With file names as arguments, it checks those instead.
import { readFileSync, readdirSync } from "node:fs";
import { createRequire } from "node:module";
import { transformSync } from "esbuild";
import { OLDEST_BROWSERS, OLDEST_IOS } from "./oldest-browsers.mjs";

const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

/** Names that the page checks for before it uses them, that it can do without, or that are its own. */
const HARMLESS = new Set([
  ...["Notification", "Notification.permission", "Notification.requestPermission", "showNotification", "getNotifications"],
  ...["Uint8Array.fromHex", "fromHex", "toHex", "Error.captureStackTrace", "captureStackTrace"],
  ...["restore", "take", "drop", "isVisible", "sourceCapabilities"],
  ...["accent-color", "align-content:start", "animation-composition", "contain-intrinsic-size", "content-visibility", "cursor", "field-sizing", "forced-color-adjust", "outline", "overflow-anchor", "resize", "scrollbar-color", "scrollbar-width"],
]);

/** marked's test for lookbehind, and the patterns that it uses only once that has passed. */
const GUARDED = ['"(?<=1)(?<!1)"', '?"(?<!`)()"', '?"(?<![a-zA-Z])"', '?"(?<![^'];

/** @param {any} feature */
function isMissing({ __compat }) {
  const since = ({ version_added: added, version_removed: removed, flags }) => added && !removed && !flags && parseFloat(added.replace("≤", "")) <= OLDEST_IOS;
  return Boolean(__compat) && ![__compat.support.safari_ios ?? []].flat().some(since);
}

const childrenOf = (feature) => Object.entries(feature).filter(([name]) => name !== "__compat");
const descendantsOf = (feature) => childrenOf(feature).flatMap((child) => [child, ...descendantsOf(child[1])]);

/** The names of which every feature is missing. @param {[string, any][]} features */
function missingNames(features) {
  const present = new Set(features.filter(([, feature]) => !isMissing(feature)).map(([name]) => name));
  return new Set(features.map(([name]) => name).filter((name) => !present.has(name)));
}

const globals = [...childrenOf(data.javascript.builtins), ...childrenOf(data.javascript.builtins.Intl), ...childrenOf(data.api)];
const members = globals.flatMap(([owner, feature]) => childrenOf(feature).map(([name, member]) => [owner, name.replace(/_static$/, ""), member]));
// Only where the owner exists: the members of an API that Safari lacks altogether are everyday words.
const existing = new Set(globals.filter(([, feature]) => !isMissing(feature)).map(([name]) => name));
const SCRIPT = [
  [/(?<![\w$"'`-])([A-Za-z]\w+)(?=[(.])/g, missingNames([...globals, ...members.filter(([owner]) => owner === "Window").map((each) => each.slice(1))])],
  [/\b([A-Z]\w+\.\w+)/g, missingNames(members.map(([owner, name, member]) => [`${owner}.${name}`, member]))],
  [/\.(\w{3,}(?=\()|[a-z]+[A-Z]\w+)/g, missingNames(members.filter(([owner]) => existing.has(owner)).map((each) => each.slice(1)))],
  [/(\(\?<[=!])/g, new Set(["(?<=", "(?<!"])],
  [/\s(inert|popover)[\s=>]/g, new Set(["inert", "popover"])],
];

const { properties, selectors, types, "at-rules": atRules } = data.css;
const values = childrenOf(properties).flatMap(([property, feature]) => childrenOf(feature).map(([name, value]) => [`${property}:${name}`, value]));
const STYLE = [
  [/[{;]([a-z-]+):/g, missingNames(childrenOf(properties))],
  [/[{;]([a-z-]+:[a-z-]+)[ ;}]/g, missingNames(values)],
  [/:([a-z-]+)(?=[^;{}]*\{)/g, missingNames(childrenOf(selectors))],
  [/([a-z-]+)\(/g, missingNames([...descendantsOf(types), ...childrenOf(selectors)])],
  [/\d(lh|rlh|cq[a-z]+|cap|rex|rch)\b/g, { has: () => true }],
  [/@([a-z-]+)/g, missingNames(childrenOf(atRules))],
];

/** @param {string} path @returns {string[]} */
function findingsIn(path) {
  const loader = path.endsWith(".css") ? "css" : "js";
  const minified = (target) => transformSync(readFileSync(path, "utf8"), { loader, target, minifyWhitespace: true, legalComments: "none", charset: "utf8" }).code;
  const code = minified("esnext");
  const checked = GUARDED.reduce((rest, each) => rest.replaceAll(each, ""), code);
  const names = (loader === "css" ? STYLE : SCRIPT).flatMap(([pattern, missing]) => [...checked.matchAll(pattern)].map(([, name]) => name).filter((name) => missing.has(name)));
  const found = [...new Set(names)].filter((name) => !HARMLESS.has(name) && !HARMLESS.has(name.split(":")[0]));
  // A game's files are served as they are written, so nothing may need rewriting for these browsers.
  return minified(OLDEST_BROWSERS) === code ? found : [...found, "newer syntax, or a property without its prefix"];
}

const boot = (target) => transformSync(readFileSync("clients/web/boot.js", "utf8"), { target }).code;
if (boot("es5") !== boot("esnext")) throw new Error("clients/web/boot.js must be ES5");

const filesIn = (folder) => readdirSync(folder, { recursive: true }).map((name) => `${folder}/${name}`);
const ours = () => [...filesIn("clients/web/built").filter((path) => !path.endsWith(".json")), ...filesIn("games/bundled").filter((path) => /page\.(js|css)$/.test(path))];
for (const path of process.argv.length > 2 ? process.argv.slice(2) : ours()) {
  for (const finding of findingsIn(path)) {
    console.error(`${path}: iOS ${OLDEST_IOS} lacks ${finding}`);
    process.exitCode = 1;
  }
}
