// Sending files, and fetching pictures. An <img> cannot carry the seat's token, so it shows a blob.
import { hex, randomBytes } from "../../lib/bytes.js";
import { html } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import { call, json, messageOf } from "../../net/api.js";
import { refreshViewer } from "./viewer.js";

/** @import { Table, Values } from "../../table/types.js" */

const LARGEST_MEGABYTES = 30;
const RETRY_AFTER = 5000;

/** Makes a getter for state that is created anew whenever the page opens another seat. @template T @param {() => T} fresh @param {(old: T) => void} [drop] @returns {(table: Table) => T} */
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
/** The id of each upload that got no answer, by a key that describes the upload. @type {Map<string, string>} */
const unanswered = new Map();

/** Fetches a picture once. Returns its blob URL, or "" until it has arrived. @param {Table} table @param {string} path @param {Values} [body] */
export function blobOf(table, path, body) {
  const fetched = fetchedFor(table);
  const key = path + JSON.stringify(body);
  if (!fetched.has(key)) {
    fetched.set(key, "");
    call(path, { bearer: table.admission.token, body })
      .then((response) => response.blob())
      .then((blob) => fetched.set(key, URL.createObjectURL(blob)))
      .catch(() => new Promise((later) => setTimeout(later, RETRY_AFTER)).then(() => fetched.delete(key)))
      .then(() => (refreshViewer(), (table.live ?? table).changed()));
  }
  return fetched.get(key) ?? "";
}

/** @param {Table} table @param {number} seq */
export const pictureAt = (table, seq) => blobOf(table, `pictures/${seq}`);

/** Uploads a file, and resolves to the answer. A retry after a failure reuses its id, so that it counts once. @param {Table} table @param {File} file @param {unknown} purpose @param {(id: string) => [string, Blob]} request */
export async function sendFile(table, file, purpose, request) {
  const key = JSON.stringify([table.admission.token, purpose, file.name, file.size, file.lastModified]);
  const id = unanswered.get(key) ?? hex(randomBytes(12));
  unanswered.set(key, id);
  const [path, body] = request(id);
  const answer = await json(path, { bearer: table.admission.token, body });
  unanswered.delete(key);
  return answer;
}

/** @param {Table} table @param {string} command @param {Values} args @param {File} file */
export async function sendPicture(table, command, args, file) {
  if (file.size > LARGEST_MEGABYTES * 2 ** 20) throw new Error(t("pictures.too_heavy", { most: LARGEST_MEGABYTES }));
  return sendFile(table, file, [command, args], (id) => ["pictures", new Blob([JSON.stringify({ id, command, args }), "\n", file])]);
}

/** Passes an input's chosen file to `use`, and shows any failure as the page's notice. @param {Table} table @param {string} key @param {HTMLInputElement} input @param {(file: File) => unknown} use */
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
    <label class="button file ${quiet ? "quiet" : ""}" ?data-delays-reload=${busy.has(key)}>
      <input type="file" accept=${accept} ?disabled=${busy.has(key)} @change=${chosen} />
      <span aria-live="polite">${busy.has(key) ? t("pictures.sending") : label}</span>
    </label>
  `;
}
