// The maps' part of main.js. The rest, with Leaflet, loads once there is a map to show.
import { html } from "../../lib/html.js";
import { Later } from "../../lib/later.js";
import { recallInTab } from "../../lib/storage.js";

/** @import { Feature, Table } from "../../table/types.js" */

/** @type {Later<typeof import("./map.later.js")>} */
export const maps = new Later("map");

/** The map that this tab's GM is preparing, or else the one on the table. @param {Table} table @returns {import("./types.js").Heading | undefined} */
export const mapInView = ({ view, key }) => (view.maps && (view.maps[recallInTab(`map ${key}`)] ?? view.maps[view.map?.id])) || view.map;

/** @type {Feature} */
export const feature = {
  centre(table) {
    const heading = mapInView(table);
    if (!heading) return undefined;
    const drawn = maps.draw(table.changed, ({ mapPanel }) => mapPanel(table, heading));
    return maps.loaded ? drawn : html`<section id="map">${drawn}</section>`;
  },

  screen: (table, address) => address.has("tv") && maps.draw(table.changed, ({ television }) => television(table)),
};
