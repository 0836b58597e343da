// The maps of an HTML chronicle. It holds one picture of each, and its plan when it comes on the table; the events give the rest.
import { Board } from "./board.js";
import { list } from "./tools/list.js";
import { move } from "./tools/move.js";

/** @import { Entry, Table, Values } from "../../table/types.js" */
/** @import { Plan, Region, Wall } from "./types.js" */

/** @type {Region} */
const NOWHERE = { ys: [], rows: [] };
const TOOLS = [move, list];

/** @param {number[][]} lists */
const merged = (lists) => [...new Set(lists.flat())].sort((a, b) => a - b);

/** How many of some sorted numbers are at most this one. @param {number[]} numbers @param {number} most */
const countTo = (numbers, most) => numbers.findLastIndex((each) => each <= most) + 1;

/** @param {Region} before @param {Region} lifted @param {Region} covered @returns {Region} */
function changedRegion(before, lifted, covered) {
  const regions = [before, lifted, covered];
  const ys = merged(regions.map((each) => each.ys));
  const bands = [0, 0, 0];
  const rows = ys.map((y) => {
    const all = regions.map((each, at) => each.rows[(each.ys[bands[at]] === y ? ++bands[at] : bands[at]) - 1] ?? []);
    if (!all[1].length && !all[2].length) return all[0];
    /** @param {number} x */
    function isLifted(x) {
      const [was, is, isCovered] = all.map((runs) => countTo(runs, x) % 2 === 1);
      return (was || is) && !isCovered;
    }
    return merged(all).filter((x) => isLifted(x) !== isLifted(x - 1));
  });
  const kept = ys.map((_, at) => at).filter((at) => rows[at].join() !== (rows[at - 1] ?? []).join());
  return { ys: kept.map((at) => ys[at]), rows: kept.map((at) => rows[at]) };
}

/** @param {Plan} plan @param {Values} change that of a `map_changed` or a `map_seen` @returns {Plan} */
function changed(plan, { lifted = NOWHERE, covered = NOWHERE, walls = [], marks = {} }) {
  /** @type {Map<string, Wall>} */
  const byEnds = new Map((walls.length ? [...plan.walls, ...walls] : []).map((wall) => [wall.slice(0, 4).join(), wall]));
  return {
    ...plan,
    lifted: changedRegion(plan.lifted, { ...NOWHERE, ...lifted }, { ...NOWHERE, ...covered }),
    walls: walls.length ? [...byEnds.values()].filter((wall) => wall[4]) : plan.walls,
    marks: Object.fromEntries(Object.entries({ ...plan.marks, ...marks }).filter(([, mark]) => mark)),
  };
}

/** One tile, cut from a picture of the whole map at any size. @param {ImageBitmap} picture @param {Plan} plan @param {number} level @param {number} column @param {number} row */
function tileOf(picture, { width, height, tile }, level, column, row) {
  const canvas = Object.assign(document.createElement("canvas"), { width: tile, height: tile });
  canvas.getContext("2d")?.drawImage(picture, -column * tile, -row * tile, width / 2 ** level, height / 2 ** level);
  return createImageBitmap(canvas);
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
    return (this.#board ??= new Board(showing, TOOLS)).show(showing);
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
