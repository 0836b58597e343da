// Importing an adventure into the binder, by its button or by a drop, and exporting the binder. Only the server reads the files.
import { saveAs } from "../../lib/download.js";
import { html, when } from "../../lib/html.js";
import { addWords, t } from "../../lib/i18n.js";
import { call, json, messageOf } from "../../net/api.js";
import { perSeat } from "../pictures/files.js";
import { importMaps, isMapFile } from "./maps.js";

/** @import { Table } from "../../table/types.js" */

addWords({
  "adventure.import": ["Importer une aventure", "Import an adventure"],
  "adventure.export": ["Exporter le classeur", "Export the binder"],
  "adventure.hint": [
    "Un zip de notes en Markdown, tel un dossier d’Obsidian, ou des fichiers .md. Vous pouvez les déposer ici. Rien n’est montré aux joueuses.",
    "A zip of Markdown notes, such as an Obsidian folder, or .md files. You can drop them here. Players are shown nothing.",
  ],
  "adventure.busy": ["Import de « {name} »… Comptez une seconde par image.", "Importing “{name}”… Allow a second for each picture."],
  "adventure.added": ["« {name} » : pages ajoutées, {added}.", "“{name}”: entries added, {added}."],
  "adventure.known": ["Déjà dans le classeur : {count}.", "Already in the binder: {count}."],
  "adventure.namesakes": ["Ajoutées à côté d’une autre page du même nom : {count}.", "Added beside a different entry of the same name: {count}."],
  "adventure.left_out": ["Fichiers laissés de côté (ni note, ni image lisible citée par une note)", "Files left out (neither a note, nor a readable picture that a note embeds)"],
  "adventure.folder": ["« {name} » est un dossier : compressez-le d’abord en zip.", "“{name}” is a folder: compress it to a zip first."],
  "adventure.too_large": ["« {name} » est trop gros : {most} Mio au plus.", "“{name}” is too large: {most} MiB at most."],
});

const LARGEST_MEGABYTES = 500;
const stateOf = perSeat(() => ({ busy: "", reports: /** @type {unknown[]} */ ([]) }));

/** @param {string} name @param {{ entries: number, added: number, namesakes: number, left_out: string[] }} answer */
const report = (name, { entries, added, namesakes, left_out: leftOut }) => html`
  <p>
    ${t("adventure.added", { name, added })} ${when(entries > added, () => t("adventure.known", { count: entries - added }))}
    ${when(namesakes, () => t("adventure.namesakes", { count: namesakes }))}
  </p>
  ${when(leftOut.length, () => html`<details><summary>${t("adventure.left_out")}</summary><ul>${leftOut.map((each) => html`<li>${each}</li>`)}</ul></details>`)}
`;

/** @param {Table} table @param {File[]} files */
async function importFiles(table, files) {
  const state = stateOf(table);
  if (state.busy) return table.warn(t("adventure.busy", { name: state.busy }));
  state.reports = [];
  table.warn("");
  const show = () => (table.changed(), setTimeout(() => document.querySelector(".adventures")?.scrollIntoView({ block: "nearest" })));
  for (const file of files) {
    const { name } = file;
    state.busy = name;
    show();
    try {
      if (file.size > LARGEST_MEGABYTES * 2 ** 20) throw new Error(t("adventure.too_large", { name, most: LARGEST_MEGABYTES }));
      state.reports.push(report(name, await json(`adventures?${new URLSearchParams({ name })}`, { bearer: table.admission.token, body: file })));
    } catch (error) {
      state.reports.push(html`<p class="error">${name} — ${messageOf(error)}</p>`);
    }
  }
  state.busy = "";
  show();
}

/** For the binder's panel. The editor takes its own drops, and a campaign's archive goes to its check. @param {Table} table @param {DragEvent} event */
export function takeDrop(table, { dataTransfer, target }) {
  const files = [...(dataTransfer?.files ?? [])].filter(({ name }) => !/\.tablee$/i.test(name));
  if (table.me?.role !== "gm" || !files.length || /** @type {Element} */ (target).closest(".editor, input")) return;
  const folder = [...(dataTransfer?.items ?? [])].map((item) => item.webkitGetAsEntry()).find((entry) => entry?.isDirectory);
  if (folder) return table.warn(t("adventure.folder", { name: folder.name }));
  return files.every(isMapFile) ? importMaps(table, files) : importFiles(table, files);
}

/** @param {Table} table */
export function adventureButtons(table) {
  const { busy, reports } = stateOf(table);
  /** @param {Event & { target: HTMLInputElement }} event */
  const chosen = ({ target }) => (importFiles(table, [...(target.files ?? [])]), (target.value = ""));
  async function save() {
    try {
      saveAs(`${table.view.table.name}.zip`, await (await call("adventures", { bearer: table.admission.token })).blob());
    } catch (error) {
      table.warn(messageOf(error));
    }
  }
  return html`
    <section class="adventures" ?data-delays-reload=${busy}>
      <div class="row">
        <label class="button file"><input type="file" multiple ?disabled=${busy} @change=${chosen} /><span>${t("adventure.import")}</span></label>
        <button @click=${save}>${t("adventure.export")}</button>
      </div>
      <small>${t("adventure.hint")}</small>
      <div role="status">${reports} ${when(busy, () => html`<p class="waiting">${t("adventure.busy", { name: busy })}</p>`)}</div>
    </section>
  `;
}
