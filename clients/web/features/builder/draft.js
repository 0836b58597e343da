// The definition that a GM is writing: its edits and their undo, its storage, and what the server makes of it.
import { forget, recall, remember } from "../../lib/storage.js";
import { json, messageOf } from "../../net/api.js";
import { isPart } from "./parts.js";

/** @import { Table, Values } from "../../table/types.js" */
/** @import { Path } from "./parts.js" */
/** @typedef {{ path: Path, place: string, code: string, message: string, at: number | null }} Mistake */

const CHECK_DELAY_MS = 200;
const MOST_UNDONE = 100;

export class Draft {
  /** Undefined until she has chosen what to begin from. @type {Values | undefined} */
  game;
  /** @type {Mistake[]} */
  mistakes = [];
  /** The latest answer that had a sheet. It stays on show while the draft has mistakes. @type {Values | undefined} */
  tried;
  /** What the trial is made with. @type {{ roll: number, answers: Values, sheet?: Values }} */
  trial = { roll: 0, answers: {} };
  /** How many trials were thrown. */
  throws = 0;
  isChecking = false;
  isLoading = false;
  error = "";
  /** The hash of the table's rules when she began to edit, or "" for none. Undefined while she has changed nothing. @type {string | undefined} */
  base;
  /** As JSON, the draft before each run of edits to one value. @type {string[]} */
  #history = [];
  #editing = "";
  #asked = 0;
  #timer = 0;
  /** The hash of the rules that an unchanged draft is a copy of. @type {string | undefined} */
  #copied;

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    this.key = `builder ${table.key}`;
    const stored = recall(this.key);
    if (!stored) return;
    [this.game, this.base] = [JSON.parse(stored.game), stored.base];
    this.check();
  }

  /** The hash of the table's rules. @returns {string} */
  get played() {
    return this.table.view["custom.layout"]?.hash ?? "";
  }

  get canUndo() {
    return this.#history.length > 0;
  }

  /** @param {string} route @param {unknown} [body] */
  call(route, body) {
    return json(route, { bearer: this.table.admission.token, body });
  }

  /** Runs a request, and shows why it failed. @param {() => Promise<unknown>} request */
  async attempt(request) {
    [this.error, this.isLoading] = ["", true];
    queueMicrotask(this.table.changed);
    await request().catch((error) => (this.error = messageOf(error)));
    this.isLoading = false;
    this.table.changed();
  }

  /** Keeps an unchanged draft a copy of the table's rules. Call it before drawing. */
  follow() {
    if (this.base !== undefined || this.#copied === this.played) return;
    [this.#copied, this.game] = [this.played, undefined];
    if (this.played) this.attempt(async () => ((this.game = await this.call("definition")), this.check()));
  }

  /** Changes the game. Edits in a row with the same `run` are one for undo, and with `afresh` each starts from before the first. @param {(game: Values) => void} change */
  edit(change, run = "", afresh = false) {
    if (!run || run !== this.#editing) this.#history = [...this.#history.slice(-MOST_UNDONE), JSON.stringify(this.game ?? null)];
    else if (afresh) this.game = JSON.parse(this.#history[this.#history.length - 1]);
    this.#editing = run;
    change((this.game ??= {}));
    this.#save();
  }

  /** @param {Path} path @param {unknown} value undefined removes the key */
  set(path, value) {
    this.edit((game) => put(game, path, value), typeof value === "string" || Array.isArray(value) ? path.join() : "");
  }

  /** @param {Values} game */
  replace(game) {
    [this.tried, this.mistakes, this.trial] = [undefined, [], { roll: 0, answers: {} }];
    this.edit(() => (this.game = game));
  }

  undo() {
    [this.game, this.#editing] = [JSON.parse(this.#history.pop() ?? "null") ?? undefined, ""];
    if (this.game) this.#save();
    else this.discard();
  }

  discard() {
    forget(this.key);
    this.#asked++;
    clearTimeout(this.#timer);
    [this.base, this.#copied, this.tried, this.#history, this.#editing, this.mistakes, this.isChecking] = [undefined, undefined, undefined, [], "", [], false];
    this.table.changed();
  }

  #save() {
    this.base ??= this.played;
    remember(this.key, { game: JSON.stringify(this.game), base: this.base });
    this.check(CHECK_DELAY_MS);
  }

  /** Asks for the draft's mistakes, its sheet and a new trial. */
  check(delay = 0) {
    const asked = ++this.#asked;
    this.isChecking = true;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(async () => {
      const answer = await this.#ask().catch((error) => ({ error: messageOf(error) }));
      if (asked !== this.#asked) return;
      Object.assign(this, { error: "", isChecking: false, throws: this.throws + 1 }, answer);
      this.table.changed();
    }, delay);
    queueMicrotask(this.table.changed);
  }

  async #ask() {
    /** @param {unknown} definition */
    const ask = (definition) => this.call("definitions/check", { definition, ...this.trial });
    const answer = await ask(this.game);
    // An example is mended in a form that is made from the sheet, so the sheet is still needed.
    const isInExamples = answer.mistakes.length && answer.mistakes.every((/** @type {Mistake} */ { path }) => path[0] === "examples");
    const tried = isInExamples ? await ask({ ...this.game, examples: [] }) : answer;
    return { mistakes: answer.mistakes, tried: tried.layout ? tried : this.tried };
  }
}

/** Sets a value, making the parts and lists on its way where they are missing or of the wrong shape. @param {any} holder @param {Path} path @param {unknown} value */
export function put(holder, [key, ...rest], value) {
  if (!rest.length) return void (value === undefined ? delete holder[key] : (holder[key] = value));
  const isList = typeof rest[0] === "number";
  if (!Object.hasOwn(holder, key) || !(isList ? Array.isArray : isPart)(holder[key])) holder[key] = isList ? [] : {};
  put(holder[key], rest, value);
}
