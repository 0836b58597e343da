// The maps of an HTML chronicle. It holds one picture of each, and its plan when it comes on the table; the events give the rest.
import { changed } from "./changes.js";
import { mountBoard } from "./mount.js";
import { list } from "./tools/list.js";
import { move } from "./tools/move.js";

/** @import { Entry, Table } from "../../table/types.js" */
/** @import { Board } from "./board.js" */
/** @import { Plan } from "./types.js" */

const TOOLS = [move, list];

/** One tile, cut from a picture of the whole map at any size. @param {ImageBitmap} picture @param {Plan} plan @param {number} level @param {number} column @param {number} row */
function tileOf(picture, { width, height, tile }, level, column, row) {
  const canvas = Object.assign(document.createElement("canvas"), { width: tile, height: tile });
  canvas.getContext("2d")?.drawImage(picture, -column * tile, -row * tile, width / 2 ** level, height / 2 ** level);
  return /** @type {Promise<Blob | undefined>} */ (new Promise((done) => canvas.toBlob((file) => done(file ?? undefined))));
}

export class MapsInFile {
  /** By seq, a whole plan or the event that changes one. @type {Map<number, { plan?: Plan, entry?: Entry }>} */
  #steps = new Map();
  /** The plan that was last worked out, from which playing goes on. @type {{ seq: number, start: number, plan: Plan } | undefined} */
  #latest;
  /** @type {{ id: string, picture?: Promise<ImageBitmap> } | undefined} */
  #decoded;
  /** @type {Board | undefined} */
  #board;
  #blobOf;

  /** @param {(id: string) => Blob | undefined} blobOf */
  constructor(blobOf) {
    this.#blobOf = blobOf;
  }

  /** @param {Entry[]} entries those of one frame @param {Plan | undefined} plan the map as they leave it */
  take(entries, plan) {
    if (plan) this.#steps.set(entries[entries.length - 1].seq, { plan });
    else for (const entry of entries) if (entry.type === "map_changed" || entry.type === "map_seen") this.#steps.set(entry.seq, { entry });
  }

  /** @param {Table} table */
  centre(table) {
    const { map, maps } = table.view;
    if (!map) return undefined;
    const seq = table.entries.at(-1)?.seq ?? 0;
    const [heading, picture] = [maps?.[map.id] ?? map, this.#pictureOf(map.id)];
    /** @type {Plan} */
    let plan;
    /** @type {import("./types.js").Source} */
    const source = {
      plan: async () => (plan = { ...this.#planAt(seq, Boolean(maps)), ...heading, blank: !picture }),
      tile: async (level, column, row) => picture && tileOf(await picture, plan, level, column, row),
    };
    const showing = { table, heading, source, viewer: "", asPlayers: false };
    return (this.#board ??= mountBoard(showing, TOOLS)).show(showing);
  }

  /** @param {string} id */
  #pictureOf(id) {
    if (this.#decoded?.id !== id) {
      const blob = this.#blobOf(id);
      this.#decoded = { id, picture: blob && createImageBitmap(blob) };
    }
    return this.#decoded.picture;
  }

  /** @param {number} seq @param {boolean} isWhole whether the viewer is a GM */
  #planAt(seq, isWhole) {
    const steps = [...this.#steps].filter(([at]) => at <= seq).sort(([a], [b]) => a - b);
    const [start = 0, first] = steps.findLast(([, { plan }]) => plan) ?? [];
    let { seq: reached, plan } = this.#latest?.start === start && this.#latest.seq <= seq ? this.#latest : { seq: start, plan: /** @type {Plan} */ (first?.plan) };
    for (const [at, { entry: { type, data } = {} }] of steps) {
      if (at > reached && (isWhole ? type === "map_changed" && data?.map === plan.id : type === "map_seen")) plan = changed(plan, data?.change);
    }
    this.#latest = { seq, start, plan };
    return plan;
  }
}
