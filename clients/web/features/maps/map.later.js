// The map of a page that has its server: at the table, in a replay, or alone on a television.
import { html, when } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import { rememberInTab } from "../../lib/storage.js";
import { valuesInLink } from "../../lib/typing.js";
import { headersFor, json } from "../../net/api.js";
import { addressOf } from "../../net/kept-seats.js";
import { undoButtons } from "../../screens/undo.js";
import { listing, play } from "../binder/store.js";
import { holds, middleOf } from "./geometry.js";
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
/** @import { Heading, Point, Pointer, Source, Token, Wall } from "./types.js" */

const AT_TABLE = [move, fog, tokens, ping, ruler, draw, erase, walls, pins, grid, list, settings];
const IN_REPLAY = [move, list];
/** @type {Tool[]} */
const ON_TELEVISION = [];
/** @type {Record<string, string>} */
const DISGUISES = { secret: "wall", locked: "door" };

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

/** Players know nothing of a map that is not on the table, so this works out from the GM's what they would. @param {Source} source @returns {Source} */
const previewOf = (source) => ({
  ...source,
  async plan() {
    const { lifted, walls, marks, ...rest } = await source.plan();
    const known = walls.filter((wall) => holds(lifted, middleOf(wall))).map(([x, y, x2, y2, kind]) => /** @type {Wall} */ ([x, y, x2, y2, DISGUISES[kind] ?? kind]));
    const inView = Object.entries(marks).filter(([, { hidden, points }]) => !hidden && points.every((point) => holds(lifted, point)));
    return { ...rest, lifted, walls: known, marks: Object.fromEntries(inView) };
  },
});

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
    board.pointers.take(/** @type {Pointer} */ (message));
    const isFromGm = table.view.table.seats.some(({ id, role }) => id === message.seat && role === "gm");
    if (message.kind === "ping" && isFromGm && !board.pointers.own) board.stage.reveal([message.x, message.y]);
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
  const source = asPlayers && !isOnTable ? previewOf(served(table, id, {})) : served(table, id, asPlayers ? { as: "table" } : {});
  const [viewer, banner] = [asPlayers ? `players ${isOnTable}` : "", isGm ? gmBanner(table, heading) : ""];
  const board = boardFor({ table, heading, source, viewer, asPlayers, banner, reachOf: (token) => reachOf(table, id, token) }, AT_TABLE);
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
