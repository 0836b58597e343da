// The entries that are being written. A draft survives a reload, and is merged with what was saved elsewhere meanwhile.
import { diff3Merge } from "node-diff3";
import { t } from "../../lib/i18n.js";
import { openEntry } from "./opened.js";
import { newId, stateOf, update } from "./store.js";

/** @import { Table } from "../../table/types.js" */
/** @import { Content, Draft, Page } from "./types.js" */

const PREFIX = "entry ";
/** @type {Draft} */
const BLANK = { kind: "note", title: "", folder: "", text: "", pictures: {}, play: [] };

/** @param {Table} table @param {string} id */
export const draftOf = (table, id) => /** @type {Draft | undefined} */ (table.drafts.get(PREFIX + id)?.values);

/** @param {Table} table */
export const draftIds = (table) => table.drafts.all().flatMap(([key]) => (key.startsWith(PREFIX) ? [key.slice(PREFIX.length)] : []));

/** @param {Table} table @param {string} id @param {Partial<Draft>} changes */
export function edit(table, id, changes) {
  table.drafts.put(PREFIX + id, { values: { ...BLANK, ...draftOf(table, id), sent: undefined, ...changes } });
  table.changed();
}

/** @param {Table} table @param {string} id */
export function dropDraft(table, id) {
  table.drafts.clear(PREFIX + id);
  update(table, stateOf(table));
}

/** @param {Table} table @param {Partial<Draft>} parts */
export function startEntry(table, parts) {
  const id = `new-${newId()}`;
  edit(table, id, parts);
  openEntry(table, id);
}

/** @param {Content} content @returns {Content} */
export const contentOf = ({ kind, title, text, pictures, play }) => ({ kind, title, text, pictures, play });

/** @param {Page} page @returns {Draft} */
export const draftFrom = (page) => ({ ...contentOf(page), folder: page.folder, base: { revision: page.revision, folder: page.folder } });

/** Whether these lines open or close a GM's passage. @param {string[]} lines */
const crossesPassage = (lines) => lines.join("\n").split("%%").length % 2 === 0;

/** Theirs, then hers. If each opens the same passage, or closes it, one more `%%` keeps hers secret too. @param {{ a: string[], b: string[] }} conflict */
const bothSides = ({ a: hers, b: theirs }) => [...theirs, ...(crossesPassage(theirs) && crossesPassage(hers) ? ["%%"] : []), ...hers];

/** Her draft on top of the latest version. Where both changed the same lines, it keeps both. @param {Draft} hers @param {Page} base @param {Page} latest @returns {Draft} */
export function merged(hers, base, latest) {
  const [ours, first, theirs] = [hers, base, latest].map(({ text }) => text.split("\n"));
  const lines = diff3Merge(ours, first, theirs).flatMap(({ ok, conflict }) => (conflict ? bothSides(conflict) : (ok ?? [])));
  const changed = /** @type {const} */ (["kind", "title", "play"]).filter((name) => JSON.stringify(hers[name]) !== JSON.stringify(base[name]));
  return {
    ...draftFrom(latest),
    ...Object.fromEntries(changed.map((name) => [name, hers[name]])),
    folder: hers.folder === hers.base?.folder ? latest.folder : hers.folder,
    text: lines.join("\n"),
    pictures: { ...latest.pictures, ...hers.pictures },
  };
}

/** Turns the unsent notes and handout of the first release's screens into drafts of entries. @param {Table} table */
export function adoptOldDrafts(table) {
  const { title, text } = table.drafts.of("write_handout");
  const notes = Object.values(table.drafts.of("notes")).map((note) => ({ title: t("term.note"), text: note?.text, own: true }));
  for (const each of [...notes, { kind: "handout", title: title ?? "", text }]) if (each.text) edit(table, `new-${newId()}`, each);
  for (const form of ["notes", "write_handout"]) if (table.drafts.get(form)) table.drafts.clear(form);
}
