// The map of a page that has its server: at the table, in a replay, or alone on a television.
import { html, when } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import { rememberInTab } from "../../lib/storage.js";
import { valuesInLink } from "../../lib/typing.js";
import { headersFor, json } from "../../net/api.js";
import { addressOf } from "../../net/kept-seats.js";
import { undoButtons } from "../../screens/undo.js";
import { listing, play } from "../binder/store.js";
import { holds, placeOf } from "./geometry.js";
import { mountBoard } from "./mount.js";
import { button } from "./tools/controls.js";
import { fog } from "./tools/fog.js";
import { grid } from "./tools/grid.js";
import { list } from "./tools/list.js";
import { draw, erase, ping, ruler } from "./tools/marks.js";
import { move } from "./tools/move.js";
import { pins } from "./tools/pins.js";
import { settings } from "./tools/settings.js";
import { tokens } from "./tools/tokens.js";
import { walls } from "./tools/walls.js";

/** @import { Table } from "../../table/types.js" */
/** @import { Board, Showing, Tool } from "./board.js" */
/** @import { Heading, Point, Pointer, Source, Token } from "./types.js" */

const AT_TABLE = [move, fog, tokens, ping, ruler, draw, erase, walls, pins, grid, list, settings];
const IN_REPLAY = [move, list];
/** @type {Tool[]} */
const ON_TELEVISION = [];

/** The one board, and the table that it was made for. @type {{ board: Board, table: Table } | undefined} */
let open;
let seesAsPlayers = false;
/** The map that she has just asked to prepare, until it is drawn. */
let arriving = "";

/** @param {Table} table @param {string} id @param {Record<string, string>} query @returns {Source} */
function served({ admission: { token } }, id, query) {
  /** @param {string} rest */
  const path = (rest) => `maps/${id}${rest}?${new URLSearchParams(query)}`;
  return {
    plan: () => json(path(""), { bearer: token }),
    async tile(level, column, row, signal) {
      const response = await fetch(`api/${path(`/tiles/${level}/${column}/${row}`)}`, { headers: headersFor(token), signal });
      if (!response.ok) throw new Error(response.statusText);
      return response.status === 204 ? undefined : response.blob();
    },
  };
}

/** The reach of the token that was last selected. `asked` names the moment that it is for. @type {{ token: string, asked: string, places?: Point[] }} */
let reach = { token: "", asked: "" };

/** Where a token may go now, once the server has said. @param {Table} table @param {string} map @param {Token} token */
function reachOf(table, map, { id, x, y }) {
  const [token, asked] = [[table.key, map, id, x, y].join(), String(table.entries.at(-1)?.seq)];
  if (reach.token !== token || reach.asked !== asked) {
    const now = (reach = { token, asked, places: reach.token === token ? reach.places : undefined });
    // Without it she can still move, and is told of a refusal.
    json(`maps/${map}/reach/${id}`, { bearer: table.admission.token }).then(({ places }) => ((now.places = places ?? undefined), open?.board.draw()), () => {});
  }
  return reach.places;
}

/** @param {Showing} showing @param {Tool[]} tools */
function boardFor(showing, tools) {
  const table = showing.table.live ?? showing.table;
  if (open?.table !== table || open.board.tools !== tools) {
    open?.board.close();
    open = { table, board: mountBoard(showing, tools) };
  }
  const { board } = open;
  table.onPoint = (message) => {
    if (tools === IN_REPLAY || message.map !== board.heading.id) return;
    const [pointer, { plan }] = [/** @type {Pointer} */ (message), board];
    const isFromGm = table.view.table.seats.some(({ id, role }) => id === pointer.seat && role === "gm");
    // This seat is also sent drags and a GM's pointers under the fog, which the whole table is not.
    const mayBeSecret = board.showing.asPlayers && pointer.kind !== "done" && (isFromGm || pointer.kind === "drag");
    if (mayBeSecret && !(plan && [placeOf(pointer), pointer.from].every((each) => !each || holds(plan.lifted, each)))) {
      if (pointer.kind !== "ping") board.pointers.take({ ...pointer, kind: "done" });
      return;
    }
    board.pointers.take(pointer);
    if (pointer.kind === "ping" && isFromGm && !board.pointers.own && !board.gestures?.isPressed()) board.stage.reveal(placeOf(pointer));
  };
  board.show(showing);
  return board;
}

/** Shows an open map to this tab's GM alone, or with "" goes back to the table's. @param {Table} table @param {string} id */
export function prepare(table, id) {
  arriving = id;
  rememberInTab(`map ${table.key}`, id === table.view.map?.id ? "" : id);
  seesAsPlayers = false;
  if (id && matchMedia("(max-width: 999px)").matches) table.panel = "play";
  table.changed();
}

/** Says whether the players see this map, and lets the GM see it as they do. @param {Table} table @param {Heading} heading */
function gmBanner(table, { id }) {
  const isSecret = id !== table.view.map?.id;
  const title = listing(table).value?.entries.find((each) => each.id === id)?.title;
  const toggle = () => ((seesAsPlayers = !seesAsPlayers), table.changed());
  return html`
    <div class="map-banner ${isSecret ? "secret" : ""}">
      <span><b dir="auto">${title}</b> <small>${t(isSecret ? "map.in_secret" : "map.on_table")}</small></span>
      <button aria-pressed=${seesAsPlayers} @click=${toggle}>${t("map.as_players")}</button>
      ${undoButtons(table, false)}
      ${when(isSecret, () => [button(t("command.show_map"), () => play(table, id), "primary"), button(t("page.dismiss"), () => prepare(table, ""))])}
    </div>
  `;
}

/** @param {Table} table @param {Heading} heading */
export function mapPanel(table, heading) {
  const { id } = heading;
  if (table.live) {
    const as = valuesInLink(location.hash).get("as") ?? "";
    const source = served(table, id, { at: String(table.entries.at(-1)?.seq), as });
    return boardFor({ table, heading, source, viewer: as, asPlayers: false }, IN_REPLAY).element;
  }
  const isGm = table.me?.role === "gm";
  const asPlayers = isGm && seesAsPlayers;
  const isOnTable = id === table.view.map?.id;
  const source = served(table, id, asPlayers ? { as: "table" } : {});
  const [viewer, banner] = [asPlayers ? `players ${isOnTable}` : "", isGm ? gmBanner(table, heading) : ""];
  // What the party would see changes with tokens and characters, and the heading does not.
  const moment = asPlayers && !isOnTable ? table.entries.at(-1)?.seq : undefined;
  const board = boardFor({ table, heading, source, viewer, moment, asPlayers, banner, reachOf: (token) => reachOf(table, id, token) }, AT_TABLE);
  if (arriving === id) {
    arriving = "";
    board.element.dataset.size = matchMedia("(max-width: 999px)").matches ? "full" : "";
    if (heading.grid.kind === "none" && !heading.revision && !heading.blank) board.use(grid);
  }
  return board.element;
}

/** What every player knows of the map on the table, and nothing else. @param {Table} table */
export function television(table) {
  const { map: heading } = table.view;
  const board = heading && boardFor({ table, heading, source: served(table, heading.id, { as: "table" }), viewer: "", asPlayers: table.me?.role !== "spectator" }, ON_TELEVISION);
  const { documentElement: page } = document;
  return html`
    <main class="map-television" data-seq=${table.entries.at(-1)?.seq ?? 0}>
      ${board?.element ?? html`<p>${t("map.none")}</p>`}
      <div class="row">
        ${when(!table.connected, () => html`<span class="tag" role="status">${t("page.offline")}</span>`)}
        ${when(document.fullscreenEnabled, () => button(t("map.full_screen"), () => (document.fullscreenElement ? document.exitFullscreen() : page.requestFullscreen())))}
        <a class="button" href=${addressOf(table.admission)}>${t("page.back")}</a>
      </div>
    </main>
  `;
}
