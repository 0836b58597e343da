// Sending files, and fetching pictures. An <img> cannot carry the seat's token, so it shows a blob.
import { call, messageOf } from "../api.js";
import { hex, randomBytes } from "../bytes.js";
import { t } from "../i18n.js";
import { html } from "../vendor/lit-html.js";
import { redraw } from "./index.js";
import { refreshViewer } from "./viewer.js";

/** @import { Table } from "../table.js" */
/** @import { Values } from "../types.js" */

const LARGEST_MEGABYTES = 30;
const RETRY_AFTER = 5000;

/** What a part keeps for as long as the page stays at one seat. @template T @param {() => T} fresh @param {(old: T) => void} [drop] @returns {(table: Table) => T} */
export function perSeat(fresh, drop) {
  let [token, kept] = ["", fresh()];
  return ({ admission }) => {
    if (admission.token !== token) {
      drop?.(kept);
      [token, kept] = [admission.token, fresh()];
    }
    return kept;
  };
}

const fetchedFor = perSeat(
  () => /** @type {Map<string, string>} */ (new Map()),
  (addresses) => addresses.forEach((address) => URL.revokeObjectURL(address)),
);
const busyFor = perSeat(() => /** @type {Set<string>} */ (new Set()));
/** By what is being sent, the id of a try that got no answer. @type {Map<string, string>} */
const unanswered = new Map();

/** An address to show it from, or "" until it has come. @param {Table} table @param {string} path @param {Values} [body] */
export function blobOf(table, path, body) {
  const fetched = fetchedFor(table);
  const key = path + JSON.stringify(body);
  if (!fetched.has(key)) {
    fetched.set(key, "");
    call(path, { bearer: table.admission.token, body })
      .then((response) => response.blob())
      .then((blob) => fetched.set(key, URL.createObjectURL(blob)))
      .catch(() => new Promise((later) => setTimeout(later, RETRY_AFTER)).then(() => fetched.delete(key)))
      .then(() => (refreshViewer(), redraw(table)));
  }
  return fetched.get(key) ?? "";
}

/** @param {Table} table @param {number} seq */
export const pictureAt = (table, seq) => blobOf(table, `pictures/${seq}`);

/** Sending the same again after a failure reuses its id, so that it counts once. @param {Table} table @param {File} file @param {unknown} purpose @param {(id: string) => [string, Blob]} request */
export async function sendFile(table, file, purpose, request) {
  const key = JSON.stringify([table.admission.token, purpose, file.name, file.size, file.lastModified]);
  const id = unanswered.get(key) ?? hex(randomBytes(12));
  unanswered.set(key, id);
  const [path, body] = request(id);
  await call(path, { bearer: table.admission.token, body });
  unanswered.delete(key);
}

/** @param {Table} table @param {string} command @param {Values} args @param {File} file */
export async function sendPicture(table, command, args, file) {
  if (file.size > LARGEST_MEGABYTES * 2 ** 20) throw new Error(t("pictures.too_heavy", { most: LARGEST_MEGABYTES }));
  await sendFile(table, file, [command, args], (id) => ["pictures", new Blob([JSON.stringify({ id, command, args }), "\n", file])]);
}

/** A failure goes to the page's notice. @param {Table} table @param {string} key @param {HTMLInputElement} input @param {(file: File) => unknown} use */
export async function useChosen(table, key, input, use) {
  const [busy, file] = [busyFor(table), input.files?.[0]];
  if (!file) return;
  busy.add(key);
  table.warn("");
  try {
    await use(file);
  } catch (error) {
    table.notice = messageOf(error);
  }
  input.value = "";
  busy.delete(key);
  table.changed();
}

/** A button that opens the device's file picker. @param {Table} table @param {{ key: string, label: string, accept?: string, quiet?: boolean }} looks @param {(file: File) => unknown} use */
export function fileButton(table, { key, label, accept = "", quiet }, use) {
  const busy = busyFor(table);
  /** @param {Event & { target: HTMLInputElement }} event */
  const chosen = ({ target }) => useChosen(table, key, target, use);
  return html`
    <label class="button file ${quiet ? "quiet" : ""}">
      <input type="file" accept=${accept} ?disabled=${busy.has(key)} @change=${chosen} />
      <span aria-live="polite">${busy.has(key) ? t("pictures.sending") : label}</span>
    </label>
  `;
}
