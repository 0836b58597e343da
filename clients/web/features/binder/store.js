// What the page knows of the binder. The list and the texts are fetched when wanted, and again after an event that changes them.
import { hex, randomBytes } from "../../lib/bytes.js";
import { rememberInTab } from "../../lib/storage.js";
import { noteCommand } from "../../lib/taps.js";
import { json, messageOf } from "../../net/api.js";
import { sendCommand } from "../../ui/offers.js";
import { perSeat } from "../pictures/files.js";

/** @import { Table, Values } from "../../table/types.js" */
/** @import { Listing, Page } from "./types.js" */
/** @template T @typedef {{ value?: T, error?: string, asOf?: number, isLoading?: boolean }} Fetched */

const CHANGES = /^(entry_(?!played)|note_|handout_)/;
const KEPT_ANSWERS = 40;

export const stateOf = perSeat(() => ({
  /** Counts the changes of this state, so that the list is drawn again only after one. */
  version: 0,
  /** The last event that may have changed the binder, and the last that was looked at. */
  changedAt: 0,
  checked: 0,
  /** By path. @type {Map<string, Fetched<any>>} */
  answers: new Map(),
  /** The entry whose command is under way. */
  busy: "",
  played: "",
}));

/** Changes some state of the binder's screens, and draws them again. @template {object} T @param {Table} table @param {T} state @param {Partial<T>} changes */
export function update(table, state, changes = {}) {
  Object.assign(state, changes);
  stateOf(table).version++;
  table.changed();
}

/** @param {Table} table @param {string} path @param {Values} [body] */
export const request = (table, path, body) => json(`binder${path}`, { bearer: table.admission.token, body });

export const newId = () => hex(randomBytes(12));

/** @param {Table} table */
function lastChange(table) {
  const [state, { entries }] = [stateOf(table), table];
  const last = entries.at(-1)?.seq ?? 0;
  if (last === state.checked) return state.changedAt;
  const hasMissedSome = !(entries[0]?.seq <= state.checked + 1);
  if (hasMissedSome || entries.some(({ seq, type = "" }) => seq > state.checked && CHANGES.test(type))) state.changedAt = last;
  state.checked = last;
  return state.changedAt;
}

/** The last answer of a route, which is asked again if the binder has changed since. @param {Table} table @param {string} path @returns {Fetched<any>} */
export function fetched(table, path) {
  const [{ answers }, asOf] = [stateOf(table), lastChange(table)];
  const answer = answers.get(path) ?? {};
  answers.delete(path);
  answers.set(path, answer);
  if (answers.size > KEPT_ANSWERS) answers.delete(answers.keys().next().value ?? "");
  // Wait for the list, which says whether the entry is still there.
  if (answer.asOf !== asOf && !answer.isLoading && !answers.get("")?.isLoading) {
    Object.assign(answer, { asOf, isLoading: true });
    request(table, path).then(
      (value) => update(table, answer, { value, error: "", isLoading: false }),
      (error) => update(table, answer, { error: messageOf(error), isLoading: false }),
    );
  }
  return answer;
}

/** @param {Table} table @returns {Fetched<Listing>} */
export const listing = (table) => fetched(table, "");

/** Plays an entry as the server has it now. A phone then goes to the play panel. @param {Table} table @param {string} id */
export async function play(table, id) {
  const state = stateOf(table);
  if (state.busy) return;
  noteCommand();
  update(table, state, { busy: id, played: "" });
  /** @type {Page | void} */
  const page = await request(table, `/${id}`).catch((error) => table.warn(messageOf(error)));
  // A map goes on the table first, so that its creatures take their tokens.
  const isMap = page?.kind === "map";
  const isReady = page && (!isMap || (await sendCommand(table, "show_map", { map: id })));
  const isPlayed = isReady && ((isMap && !page.play.length) || (await sendCommand(table, "play_entry", { entry: id, play: page.play })));
  if (isMap && isReady) rememberInTab(`map ${table.key}`, "");
  if (isPlayed && !document.getElementById("play")?.offsetParent && matchMedia("(max-width: 999px)").matches) table.panel = "play";
  update(table, state, { busy: "", played: isPlayed ? id : "" });
}

/** Changes some parts of an entry at once, and shows a refusal as a notice. @param {Table} table @param {{ id: string, revision: number }} entry @param {Values} parts */
export async function amend(table, { id, revision }, parts) {
  const state = stateOf(table);
  update(table, state, { busy: id });
  const written = await request(table, "", { entry: id, revision, ...parts }).catch((error) => table.warn(messageOf(error)));
  update(table, state, { busy: "" });
  return Boolean(written);
}
