// The pictures of an HTML chronicle. Most are in its frames' events, and the others in blocks of their own.
import { html, when } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import { view, zoomable } from "./viewer.js";
import "./words.js";

/** @import { Character, Entry, Table } from "../../table/types.js" */

export class PicturesInFile {
  /** By seq. @type {Map<number | string, Uint8Array<ArrayBuffer>>} */
  #inEvents = new Map();
  /** @type {Map<number, string>} */
  #addresses = new Map();
  #inBlock;

  /** @param {(name: number | string) => Uint8Array<ArrayBuffer> | undefined} inBlock */
  constructor(inBlock) {
    this.#inBlock = inBlock;
  }

  /** @param {Entry[]} entries */
  take(entries) {
    for (const { seq, data } of entries) if (data?.image instanceof Uint8Array) this.#inEvents.set(seq, data.image.slice());
  }

  /** @param {number | string} name an event's seq, or a map's id */
  blobOf(name) {
    const bytes = this.#inEvents.get(name) ?? this.#inBlock(name);
    return bytes && new Blob([bytes], { type: "image/webp" });
  }

  /** @param {Table} table @param {Character} character */
  portrait({ view }, { id }) {
    const address = this.#addressOf(view.pictures?.portraits[id]);
    return address && html`<img class="avatar portrait" src=${address} alt="" />`;
  }

  /** @param {Table} table */
  emblem({ view }) {
    const address = this.#addressOf(view.pictures?.emblem);
    return address && html`<img class="emblem" src=${address} alt=${t("pictures.emblem")} />`;
  }

  /** A file has no binder, so the text and the pictures of what was shown follow its line. @param {Table} table @param {Entry} entry */
  afterLine(table, entry) {
    const { type, data = {}, by = "" } = entry;
    const isShowing = type === "handout_shown" || (type === "entry_shown" && !data.again);
    if (!isShowing && !(type === "said" && data.picture && table.revisions.textOf(entry) !== undefined)) return undefined;
    const title = isShowing ? data.title : t("pictures.sent_by", { name: table.seatName(by) });
    const text = type === "entry_shown" ? data.text.replace(/!\[\[\d+\]\]|\[\[[\w-]+\|([^\]]*)\]\]/g, "$1") : data.text;
    /** @param {string} address */
    const picture = (address) =>
      html`<button class="message-picture" aria-label=${title} @click=${() => view(() => ({ title, content: zoomable(address, title) }))}><img src=${address} alt="" /></button>`;
    const addresses = [data.picture, ...Object.values(data.pictures ?? {})].flatMap((seq) => this.#addressOf(seq) || []);
    return html`${addresses.map(picture)}${when(isShowing, () => html`<p class="handout-text" dir="auto">${text}</p>`)}`;
  }

  /** @param {number | undefined} seq */
  #addressOf(seq) {
    const blob = seq && !this.#addresses.has(seq) && this.blobOf(seq);
    if (blob) this.#addresses.set(seq, URL.createObjectURL(blob));
    return this.#addresses.get(seq ?? 0);
  }
}
