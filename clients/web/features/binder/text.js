// An entry's text, with its links and pictures, and the other pieces that the binder's screens share.
import { errorLine, html } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import { markdown } from "../../ui/markdown.js";
import { icon } from "../../ui/parts.js";
import { pictureAt } from "../pictures/files.js";
import { view, zoomable } from "../pictures/viewer.js";
import { openEntry } from "./opened.js";
import { update } from "./store.js";

/** @import { Table, Values } from "../../table/types.js" */
/** @import { Fetched } from "./store.js" */

/** @type {Record<string, string>} */
const ICONS = { note: "physical", place: "flag", character: "sheets", scene: "chronicle", encounter: "sword", handout: "archives", clock: "hourglass", table: "play", map: "picture" };

/** @param {string} kind */
export const kindIcon = (kind) => icon(ICONS[kind] ?? kind);

/** A text as a filter compares it: without case or accents. @param {string} text */
export const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().replaceAll("’", "'").replaceAll("œ", "oe");

/** @template T @param {Record<string, T>} map @param {string} key */
const own = (map, key) => (Object.hasOwn(map, key) ? map[key] : undefined);

/** @param {Table} table @param {{ title: string, text: string, pictures: Record<string, number>, links?: Record<string, string> }} page */
export function entryText(table, { title, text, pictures, links = {} }) {
  /** @param {string} name @param {unknown} words */
  function link(name, words) {
    const id = own(links, name);
    return id ? html`<a href="#" @click=${(/** @type {Event} */ tap) => (tap.preventDefault(), openEntry(table, id))}>${words}</a>` : words;
  }
  /** @param {string} name @param {string} words */
  function picture(name, words) {
    const [seq, alt] = [own(pictures, name), /^[\dx]*$/.test(words) ? title : words];
    if (!seq) return link(name, name);
    const enlarge = () => view(() => ({ title, content: zoomable(pictureAt(table, seq), alt) }));
    const address = pictureAt(table, seq);
    return html`<button type="button" class="picture" title=${t("pictures.zoom")} @click=${enlarge}>${address ? html`<img src=${address} alt=${alt} />` : t("page.loading")}</button>`;
  }
  return markdown(text, { link, picture });
}

/** Opens what an event showed, over the page. @param {Table} table @param {Values} shown an `entry_shown` or a `handout_shown` */
export function viewAsShown(table, { title, text, picture, pictures = { picture } }) {
  view(() => ({ title, content: entryText(table, { title, text: picture ? `![[picture]]\n\n${text}` : text, pictures }) }));
}

/** Draws an answer once it has come. If the last request failed, it says so, with a way to try again. @template T @param {Table} table @param {Fetched<T>} answer @param {(value: T) => unknown} draw */
export function onceFetched(table, answer, draw) {
  const retry = () => update(table, answer, { asOf: undefined, error: "" });
  const failure = answer.error ? html`${errorLine(answer.error)}<button @click=${retry}>${t("page.retry")}</button>` : "";
  return html`${failure}${answer.value ? draw(answer.value) : answer.error ? "" : html`<p class="waiting" role="status">${t("page.loading")}</p>`}`;
}
