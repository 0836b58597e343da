// Maps in the binder: bringing a file or a blank sheet, and opening one to prepare it.
import { errorLine, html, nothing, when } from "../../lib/html.js";
import { addWords, language, t, term } from "../../lib/i18n.js";
import { messageOf, proxyRefusal } from "../../net/api.js";
import { sendCommand } from "../../ui/offers.js";
import { maps } from "../maps/index.js";
import { perSeat } from "../pictures/files.js";
import { newId } from "./store.js";

/** @import { Table, Values } from "../../table/types.js" */

addWords({
  "maps.hint": [
    "Une image ou un fichier Universal VTT (.dd2vtt, .uvtt, .df2vtt), de 100 Mio au plus. Vous la préparez en secret.",
    "A picture or a Universal VTT file (.dd2vtt, .uvtt, .df2vtt), of 100 MiB at most. You prepare it in secret.",
  ],
  "maps.blank": ["Carte vierge", "Blank map"],
  "maps.create": ["Créer la carte", "Create the map"],
  "maps.sending": ["Envoi de « {name} »…", "Sending “{name}”…"],
  "maps.reading": ["Le serveur découpe « {name} »…", "The server is cutting “{name}” into tiles…"],
  "maps.stop": ["Annuler l’envoi", "Stop sending"],
});

const LARGEST_MEGABYTES = 100;
const stateOf = perSeat(() => ({
  /** The upload under way. `share` is how much has left, and is undefined once all has. @type {{ name: string, share?: number, request: XMLHttpRequest } | undefined} */
  upload: undefined,
  errors: /** @type {string[]} */ ([]),
  isBlankOpen: false,
  /** By file, the id of an upload that got no answer, so that trying again adds one map. @type {Map<string, string>} */
  unanswered: new Map(),
}));

/** @param {File} file */
export const isMapFile = ({ name, type }) => /\.(dd2vtt|df2vtt|uvtt|heic|heif)$/i.test(name) || type.startsWith("image/");

/** @param {Table} table @param {string} id */
export async function prepareMap(table, id) {
  if (!table.view.maps?.[id] && !(await sendCommand(table, "open_map", { map: id }))) return;
  const part = await maps.load();
  if (part) part.prepare(table, id);
  else table.warn(t("page.unreachable"));
}

/** Resolves to the server's answer, or to nothing if she stops it. Unlike `fetch`, this tells how much has left. @param {Table} table @param {File} file @param {string} id @returns {Promise<Values | undefined>} */
function upload(table, file, id) {
  const request = new XMLHttpRequest();
  const progress = (stateOf(table).upload = { name: file.name, share: /** @type {number | undefined} */ (0), request });
  const title = [...file.name.replace(/\.\w+$/, "").replace(/[_\s]+/g, " ")].slice(0, 100).join("");
  request.open("POST", `api/maps?${new URLSearchParams({ title, id })}`);
  request.setRequestHeader("authorization", `Bearer ${table.admission.token}`);
  request.setRequestHeader("accept-language", language);
  request.responseType = "json";
  request.upload.onprogress = ({ loaded, total }) => ((progress.share = loaded < total ? loaded / total : undefined), table.changed());
  table.changed();
  return new Promise((resolve, reject) => {
    request.onload = () => (request.response?.map ? resolve(request.response) : reject(new Error(request.response?.message ?? proxyRefusal(request.status))));
    request.onerror = () => reject(new Error(t("page.unreachable")));
    request.onabort = () => resolve(undefined);
    request.send(file);
  });
}

/** Adds each as a map, and opens the last. @param {Table} table @param {File[]} files */
export async function importMaps(table, files) {
  const state = stateOf(table);
  if (state.upload) return table.warn(t("maps.sending", { name: state.upload.name }));
  state.errors = [];
  let last = "";
  for (const file of files) {
    const key = [file.name, file.size, file.lastModified].join();
    const id = state.unanswered.get(key) ?? newId();
    state.unanswered.set(key, id);
    try {
      if (file.size > LARGEST_MEGABYTES * 2 ** 20) throw new Error(t("adventure.too_large", { name: file.name, most: LARGEST_MEGABYTES }));
      const answer = await upload(table, file, id);
      if (!answer) break;
      state.unanswered.delete(key);
      last = answer.map;
    } catch (error) {
      state.errors.push(`${file.name} — ${messageOf(error)}`);
    }
  }
  state.upload = undefined;
  table.changed();
  if (state.errors.length) setTimeout(() => document.querySelector(".new-maps")?.scrollIntoView({ block: "nearest" }));
  else if (last) (await maps.load())?.prepare(table, last);
}

/** @param {Table} table */
function blankForm(table) {
  /** @param {Event & { target: HTMLFormElement }} event */
  async function create(event) {
    event.preventDefault();
    const { title, columns, rows, grid, fog } = Object.fromEntries(new FormData(event.target));
    const before = Object.keys(table.view.maps ?? {});
    if (!(await sendCommand(table, "add_blank_map", { title, columns: Number(columns), rows: Number(rows), grid, fog: Boolean(fog) }))) return;
    stateOf(table).isBlankOpen = false;
    prepareMap(table, Object.keys(table.view.maps).find((id) => !before.includes(id)) ?? "");
  }
  /** @param {string} name @param {number} value */
  const count = (name, value) => html`<label class="field"><span>${t(`field.${name}`)}</span><input type="number" name=${name} required min="1" max="200" value=${value} /></label>`;
  return html`
    <form class="card" @submit=${create}>
      <label class="field"><span>${t("field.title")}</span><input dir="auto" name="title" required maxlength="200" autocomplete="off" value=${t("maps.blank")} /></label>
      <div class="subform">${count("columns", 30)} ${count("rows", 20)}</div>
      <label class="field"><span>${t("field.grid")}</span><select name="grid">${["square", "hex_rows", "hex_columns", "none"].map((kind) => html`<option value=${kind}>${term(kind)}</option>`)}</select></label>
      <label class="tick"><input type="checkbox" name="fog" /> ${t("field.fog")}</label>
      <button class="primary">${t("maps.create")}</button>
    </form>
  `;
}

/** @param {Table} table */
export function mapButtons(table) {
  const state = stateOf(table);
  const { upload: sending, errors, isBlankOpen } = state;
  /** @param {Event & { target: HTMLInputElement }} event */
  const chosen = ({ target }) => (importMaps(table, [...(target.files ?? [])]), (target.value = ""));
  return html`
    <section class="new-maps" ?data-delays-reload=${sending}>
      <div class="row">
        <label class="button file"><input type="file" multiple ?disabled=${sending} @change=${chosen} /><span>${t("command.add_map")}</span></label>
        <button aria-expanded=${isBlankOpen} @click=${() => ((state.isBlankOpen = !isBlankOpen), table.changed())}>${t("maps.blank")}</button>
      </div>
      ${isBlankOpen ? blankForm(table) : html`<small>${t("maps.hint")}</small>`} ${errors.map(errorLine)}
      ${sending &&
      html`<label class="field"><span>${t(sending.share === undefined ? "maps.reading" : "maps.sending", { name: sending.name })}</span><progress value=${sending.share ?? nothing}></progress></label>
        ${when(sending.share !== undefined, () => html`<button class="quiet" @click=${() => sending.request.abort()}>${t("maps.stop")}</button>`)}`}
    </section>
  `;
}
