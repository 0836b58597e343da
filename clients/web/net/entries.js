// Entries: the server's records, decoded for the page, and the bounded window of them that it keeps.
import { decode } from "../lib/msgpack.js";

/** @import { Entry, Mark, Values } from "../types.js" */

export const KEPT_ENTRIES = 600;

/** Decodes a map, or returns undefined. Unreadable bytes must not stop the table: the verifier reports them. @param {Uint8Array | undefined} bytes */
function mapIn(bytes) {
  try {
    return bytes && /** @type {Values} */ (decode(bytes));
  } catch {
    return undefined;
  }
}

/** @param {Values} wire @returns {Entry} */
function decoded(wire) {
  const { seq, at, mark, body } = wire;
  return { ...mapIn(body), seq, at, mark: /** @type {Mark | undefined} */ (mapIn(mark)), wire };
}

/** @param {Values} wire @returns {Entry} */
export function entryOf(wire) {
  const entry = decoded(wire);
  entry.revealed = entry.type === "revealed" ? { ...decoded({ ...entry.data, at: entry.at }), to: undefined } : undefined;
  return entry;
}

/** Looks up an event's type or, failing that, its prefix before the dot. @template T @param {Record<string, T>} map @param {string} type @returns {T | undefined} */
export const byEventType = (map, type) => [type, type.split(".")[0]].filter((key) => Object.hasOwn(map, key)).map((key) => map[key])[0];

/** The latest entries and, while someone reads far back, one older range. Neither outgrows KEPT_ENTRIES. */
export class Entries {
  /** @type {Entry[]} */
  latest = [];
  /** @type {Entry[] | undefined} */
  #older;
  #reading = false;

  get shown() {
    return this.#older ?? this.latest;
  }

  get reading() {
    return this.#reading;
  }

  set reading(reading) {
    this.#reading = reading;
    if (!reading) this.#older = undefined;
  }

  /** @param {Entry} entry */
  add(entry) {
    if (this.latest.length === KEPT_ENTRIES) {
      if (this.#reading) this.#older ??= [...this.latest];
      this.latest.shift();
    }
    this.latest.push(entry);
  }

  /** Shows a page from before the latest entries, in place of what was shown. @param {Entry[]} page */
  open(page) {
    [this.#reading, this.#older] = [true, undefined];
    if (page.at(-1)?.seq === this.latest[0].seq - 1 && page.length + this.latest.length <= KEPT_ENTRIES) this.join(page);
    else this.#older = page;
  }

  /** Adds a page of history to what is shown. A page that is adjacent to neither end is ignored. @param {Entry[]} page */
  join(page) {
    const { shown, latest } = this;
    if (!shown.length) return;
    const [first, last] = [shown[0].seq, shown[shown.length - 1].seq];
    const later = page.filter(({ seq }) => seq > last);
    let joined = shown;
    if (page.at(-1)?.seq === first - 1) joined = [...page, ...shown].slice(0, KEPT_ENTRIES);
    else if (this.#older && later[0]?.seq === last + 1) joined = [...shown, ...later].slice(-KEPT_ENTRIES);
    if (joined.at(-1)?.seq === latest.at(-1)?.seq) [this.latest, this.#older] = [joined, undefined];
    else if (this.#reading) this.#older = joined;
  }
}
