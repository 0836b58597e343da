// Applies a logged change to a map's plan, for the HTML chronicle, which has no server to ask.

/** @import { Values } from "../../types.js" */
/** @import { Plan, Region, Wall } from "./types.js" */

/** @type {Region} */
const NOWHERE = { ys: [], rows: [] };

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
export function changed(plan, { lifted = NOWHERE, covered = NOWHERE, walls = [], marks = {} }) {
  /** @type {Map<string, Wall>} */
  const byEnds = new Map((walls.length ? [...plan.walls, ...walls] : []).map((wall) => [wall.slice(0, 4).join(), wall]));
  return {
    ...plan,
    lifted: changedRegion(plan.lifted, { ...NOWHERE, ...lifted }, { ...NOWHERE, ...covered }),
    walls: walls.length ? [...byEnds.values()].filter((wall) => wall[4]) : plan.walls,
    marks: Object.fromEntries(Object.entries({ ...plan.marks, ...marks }).filter(([, mark]) => mark)),
  };
}
