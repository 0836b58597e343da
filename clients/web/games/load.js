// Loads the page modules that games bring. A game whose module is missing or broken gets the generic look.
import { addWords } from "../lib/i18n.js";
import { addStyles, importFile, manifest } from "../lib/manifest.js";
import { generic } from "./generic.js";
import * as kit from "./kit.js";

/** @import { Presenter, Values } from "../table/types.js" */

/** Wraps each hook, so that the first one to throw turns the presenter into the generic one. @param {string} name @param {Values} own @param {Values} fallback */
function guarded(name, own, fallback) {
  const presenter = { ...fallback, ...own };
  for (const [hook, draw] of Object.entries(own).filter(([, value]) => typeof value === "function")) {
    presenter[hook] = (/** @type {unknown[]} */ ...args) => {
      try {
        return draw.apply(own, args);
      } catch (error) {
        console.error(`The page module of ${name} failed:`, error);
        for (const key of Object.keys(own)) presenter[key] = fallback[key];
        return presenter[hook]?.(...args);
      }
    };
  }
  return presenter;
}

/** @param {string} name @param {Values | undefined} module @returns {Presenter} */
function presenterOf(name, module) {
  const fallback = { ...generic(name), dieSizes: module?.dieSizes, isUnloaded: !module && Object.hasOwn(manifest.games, name) };
  try {
    addWords(module?.words ?? {});
    return guarded(name, module?.default?.(kit) ?? {}, fallback);
  } catch (error) {
    console.error(`The page module of ${name} failed:`, error);
    return fallback;
  }
}

/** Loads each game's presenter, and replaces the last table's styles with theirs. Rejects if the network fails. @param {string[]} names the game, then its add-ons */
export async function loadPresenters(names) {
  const modules = await Promise.all(names.map((name) => importFile(Object.hasOwn(manifest.games, name) ? manifest.games[name] : undefined)));
  const former = document.querySelectorAll("link.game-styles");
  // The server appends page.css to the module as this export, which saves a request.
  await Promise.all(modules.map((module) => module?.tableeStyle && addStyles(module.tableeStyle, "game-styles")));
  for (const link of former) link.remove();
  return names.map((name, index) => presenterOf(name, modules[index]));
}
