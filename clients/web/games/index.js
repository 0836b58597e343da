// A game's own look is loaded only at its tables. Any other game gets the generic one.
import { generic } from "./generic.js";

/** @import { Presenter } from "../types.js" */

const WITH_OWN_LOOK = ["free", "gold", "guild", "luck", "sagas", "tarot"];

/** @param {string[]} names the game, then its add-ons @returns {Promise<Presenter[]>} */
export function presentersOf(names) {
  const own = names.map(async (name) =>
    WITH_OWN_LOOK.includes(name) ? (await import(`./${name}.js`)).presenter : generic(name),
  );
  return Promise.all(own);
}
