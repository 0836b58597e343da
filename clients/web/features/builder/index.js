// The builder's part of main.js: its address. The game's page module draws the link to it.
import { Later } from "../../lib/later.js";

/** @type {Later<typeof import("./builder.later.js")>} */
const builder = new Later("builder");

/** @type {import("../../table/types.js").Feature} */
export const feature = {
  screen: (table, address) => (address.has("builder") && table.me?.role === "gm" ? builder.draw(table.changed, ({ builderScreen }) => builderScreen(table)) : undefined),
};
