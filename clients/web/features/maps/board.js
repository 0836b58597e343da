// A map on screen: what it shows, and what its viewer has selected or is pointing at.
import { language, t } from "../../lib/i18n.js";
import { messageOf } from "../../net/api.js";
import { offerOf, sendCommand } from "../../ui/offers.js";
import { apart, boundsOf, cellOf, distance, nearest, placeOf } from "./geometry.js";
import { Picture } from "./picture.js";
import { Pointers } from "./pointers.js";
import { Stage } from "./stage.js";
import "./words.js";

/** @import { Table, Values } from "../../table/types.js" */
/** @import { MapHints } from "../../types.js" */
/** @import { Heading, Plan, Point, Sketch, Source, Token, ToolOf } from "./types.js" */
/** @typedef {ToolOf<Board>} Tool */
/**
 * @typedef {object} Showing what a board is given at each drawing of the page
 * @property {Table} table
 * @property {Heading} heading
 * @property {Source} source
 * @property {string} viewer changes when the same map must be fetched through other eyes
 * @property {number} [moment] changes when the plan must be fetched again, though the heading is the same
 * @property {boolean} asPlayers whether to leave out what only this seat knows
 * @property {unknown} [banner]
 * @property {(token: Token) => Point[] | undefined} [reachOf] where the game lets a token go, if it limits that
 */

const RETRY_MS = 3_000;
// How near to a thing a tap must fall, in the screen's pixels.
const REACH = 14;
const amount = new Intl.NumberFormat(language, { maximumFractionDigits: 1 });
const plurals = new Intl.PluralRules(language, { maximumFractionDigits: 1 });

export class Board {
  element = Object.assign(document.createElement("section"), { id: "map" });
  stage = new Stage(() => this.#follow());
  pointers = new Pointers(this);
  /** @type {{ cancel(): void, isPressed(): boolean } | undefined} */
  gestures;
  /** Undefined until it is fetched. @type {Plan | undefined} */
  plan;
  /** @type {Token[]} */
  tokens = [];
  /** The id of the selected token, or "". */
  selection = "";
  /** The place that was tapped, or where the keyboard's cursor is. @type {Point | undefined} */
  aim;
  /** The first of a tool's two taps. @type {Point | undefined} */
  anchor;
  /** @type {Sketch | undefined} */
  sketch;
  /** @type {MapHints[]} */
  hints = [];
  failure = "";
  /** Counts the page's drawings, so that a drag does not ask the game for each token's status again. */
  drawings = 0;
  /** Whether the view follows the lifted ground. It does until she handles the map. */
  isFollowing = true;
  /** The map and the viewer that the picture is for. */
  #subject = "";
  /** What the plan was last fetched for. The heading's revision would not do: it starts again each time that a map is shown. @type {Showing | undefined} */
  #asked;
  #isFetching = false;
  /** @type {Source | undefined} */
  #source;
  /** @type {Picture | undefined} */
  #picture;
  #render;
  closing = new AbortController();

  /** @param {Showing} showing @param {Tool[]} tools the first is the usual one; with none, the map is shown alone @param {() => void} render */
  constructor(showing, tools, render) {
    this.showing = showing;
    this.tools = tools;
    /** @type {Tool | undefined} */
    this.tool = tools[0];
    this.#render = render;
  }

  get table() {
    return this.showing.table;
  }

  get heading() {
    return this.showing.heading;
  }

  get grid() {
    return this.heading.grid;
  }

  get isGm() {
    return this.table.me?.role === "gm" && Boolean(offerOf(this.table, "move_token"));
  }

  /** The grid of a first-release campaign takes moves alone. */
  get isEditable() {
    return this.heading.id !== "grid";
  }

  get isOnTable() {
    return this.heading.id === this.table.view.map?.id;
  }

  /** Whether the fog hides the picture. The views of GMs alone have `maps`. */
  get isMasked() {
    return this.showing.asPlayers || !this.table.view.maps;
  }

  get selected() {
    return this.tokens.find(({ id }) => id === this.selection);
  }

  /** How near to a thing a tap must fall, in the map's pixels. */
  get reach() {
    return REACH / this.stage.scale;
  }

  /** Returns its element, to be drawn in the page. @param {Showing} showing */
  show(showing) {
    const before = this.heading;
    this.showing = showing;
    const { heading, viewer } = showing;
    if (`${heading.id} ${viewer}` !== this.#subject) {
      this.#subject = `${heading.id} ${viewer}`;
      this.#picture?.remove();
      this.plan = this.#asked = this.#picture = undefined;
    }
    if (before.id !== heading.id) {
      this.gestures?.cancel();
      [this.isFollowing, this.selection, this.aim, this.anchor, this.tool] = [true, "", undefined, undefined, this.tools[0]];
      this.pointers.forget();
    }
    this.#fetch();
    this.drawings++;
    this.draw();
    return this.element;
  }

  draw() {
    this.tokens = this.#tokensInView();
    const asked = this.isOnTable && this.tool === this.tools[0] && !this.showing.asPlayers ? this.table.presenters : [];
    this.hints = asked.flatMap((each) => each.onMap?.(this.table, this.selected, this.aim) ?? []);
    const places = asked.length && this.selected?.character && this.mayMove(this.selected) && this.showing.reachOf?.(this.selected);
    if (places) this.hints.push({ places });
    this.element.dataset.tool = this.tool?.name ?? "";
    this.element.setAttribute("aria-busy", String(this.#isFetching));
    this.#render();
  }

  /** @param {Tool} tool */
  use(tool) {
    [this.tool, this.selection] = [tool, ""];
    this.clear();
  }

  /** Drops whatever was begun and not sent. */
  clear() {
    this.aim = this.anchor = this.sketch = undefined;
    this.pointers.release();
    this.draw();
  }

  /** Shows all the ground that the viewer knows. */
  fit() {
    const { width, height } = this.heading;
    const own = this.isFollowing && !this.isGm && this.tokens.find((each) => this.mayMove(each));
    this.stage.frame((this.isMasked && this.plan && boundsOf(this.plan.lifted)) || [0, 0, width, height], own ? placeOf(own) : undefined);
  }

  /** Sends a command about this map, and shows a refusal as a notice. @param {string} command @param {Values} args */
  send(command, args) {
    this.table.notice = "";
    return sendCommand(this.table, command, { map: this.heading.id, ...args });
  }

  /** A token or a pin, with the changes to it that the server has yet to answer. @template T @param {"token" | "pin"} kind @param {string} id @param {T} thing @returns {T} */
  asSent(kind, id, thing) {
    const sent = this.table.outbox.pending.filter(({ args }) => args.map === this.heading.id && args[kind] === id);
    return sent.length ? Object.assign({}, thing, ...sent.map(({ args }) => args)) : thing;
  }

  /** @param {Point} point */
  contains([x, y]) {
    return x >= 0 && y >= 0 && x < this.heading.width && y < this.heading.height;
  }

  /** Of two that overlap, the smaller. @param {Point} point */
  tokenAt(point, reach = this.reach) {
    const under = this.tokens.filter((each) => apart(point, placeOf(each)) <= Math.max(reach, (each.size * cellOf(this.grid)) / 2));
    return nearest(under, (each) => each.size * cellOf(this.grid) + apart(point, placeOf(each)), Infinity);
  }

  /** @param {Token} token */
  characterOf({ character }) {
    return character ? this.table.view.characters.find(({ id }) => id === character) : undefined;
  }

  /** @param {Token} token */
  nameOf(token) {
    return this.characterOf(token)?.name ?? (token.name || t("page.someone"));
  }

  /** Her health and conditions, in the game's own words. @param {Token} token */
  statusOf(token) {
    const character = this.characterOf(token);
    // This seat may know more of a creature than the players do.
    if (!character || (this.showing.asPlayers && !character.seat)) return [];
    return this.table.presenters.map((each) => each.status?.(this.table, character));
  }

  /** @param {Token} token */
  mayMove(token) {
    return this.isGm || (Boolean(offerOf(this.table, "move_token")) && (this.characterOf(token)?.seat ?? token.seat) === this.table.admission.seat);
  }

  /** A distance in words. @param {Point} from @param {Point} to */
  measure(from, to) {
    const [cells, { step, unit }] = [distance(this.grid, from, to), this.grid];
    const counted = t(plurals.select(cells) === "one" ? "map.cell" : "map.cells", { count: amount.format(cells) });
    return unit ? `${counted} · ${amount.format((cells * step) / 100)} ${unit}` : counted;
  }

  close() {
    this.closing.abort();
    this.pointers.forget();
    this.stage.close();
  }

  /** @returns {Token[]} */
  #tokensInView() {
    const { view } = this.table;
    const onTable = () => Object.keys(view).flatMap((name) => (name.startsWith("token.") && view[name] ? [[name.slice("token.".length), view[name]]] : []));
    /** @type {Token[]} */
    const all = (this.isOnTable ? onTable() : Object.entries(view[`tokens.${this.heading.id}`] ?? {})).map(([id, token]) => this.asSent("token", id, { ...token, id }));
    /** Of a secret map, the server says which tokens the table would see. @param {Token} token */
    const isPublic = (token) => (this.isOnTable ? !token.to : this.plan?.tokens?.[token.id]);
    return this.showing.asPlayers ? all.filter(isPublic) : all;
  }

  #follow() {
    if (this.isFollowing && this.plan) this.fit();
  }

  /** Fetches the plan if it has changed: one request at a time, however fast a replay runs. */
  async #fetch() {
    const [subject, { source, heading, moment }] = [this.#subject, this.showing];
    if (this.#isFetching || (this.#asked?.heading === heading && this.#asked.moment === moment)) return;
    [this.#asked, this.#isFetching] = [this.showing, true];
    const plan = await source.plan().catch((error) => void (this.failure = messageOf(error)));
    this.#isFetching = false;
    if (this.closing.signal.aborted) return;
    if (!plan) setTimeout(() => ((this.#asked = undefined), this.element.isConnected && this.#fetch()), RETRY_MS);
    else if (subject === this.#subject) this.#take(plan, source);
    if (this.element.isConnected) this.#fetch();
    this.draw();
  }

  /** @param {Plan} plan @param {Source} source the one that gave it, for tiles of the same moment */
  #take(plan, source) {
    [this.plan, this.#source, this.failure] = [plan, source, ""];
    this.tokens = this.#tokensInView();
    this.stage.limitTo(plan);
    this.#follow();
    const current = () => ({ plan: this.plan ?? plan, source: this.#source ?? source, isMasked: this.isMasked });
    this.#picture?.refresh();
    if (!plan.blank) this.#picture ??= new Picture(plan, current).addTo(this.stage.leaflet);
  }
}
