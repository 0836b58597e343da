// What the host's page shows, kept fresh while it is open, and the requests that change it.
import { language } from "../../lib/i18n.js";
import { recall } from "../../lib/storage.js";
import { json, messageOf } from "../../net/api.js";

/** @import { Values } from "../../table/types.js" */

const REFRESH_MS = 5_000;
const UNITS = { fr: ["Kio", "Mio", "Gio", "Tio"], en: ["KiB", "MiB", "GiB", "TiB"] }[language] ?? [];

/** @param {number} at */
export const date = (at) => new Date(at).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });

/** @param {number} bytes */
export function size(bytes) {
  const power = Math.max(1, Math.min(UNITS.length, Math.floor(Math.log2(bytes) / 10)));
  return `${(bytes / 1024 ** power).toLocaleString(language, { maximumFractionDigits: power > 1 ? 1 : 0 })}\u00a0${UNITS[power - 1]}`;
}

export class Overview {
  /** The answer of `api/host`. @type {Values} */
  shown = {};
  /** Why it could not be refreshed. */
  error = "";
  busy = false;
  #bearer = recall("admin key");
  #requests = 0;

  /** @param {() => void} draw */
  constructor(draw) {
    this.draw = draw;
  }

  async start() {
    let isOpen = true;
    addEventListener("hashchange", () => (isOpen = false), { once: true });
    this.shown = await json("host", { bearer: this.#bearer });
    const again = async () => {
      if (isOpen && !document.hidden) await this.#refresh();
      if (isOpen) setTimeout(again, REFRESH_MS);
    };
    setTimeout(again, REFRESH_MS);
  }

  /** Gives the server's answer, or `{error}`. @param {string} path @param {Values} [body] with none, it deletes @returns {Promise<Values>} */
  async change(path, body) {
    this.busy = true;
    this.draw();
    const answer = await json(path, { bearer: this.#bearer, body, method: "DELETE" }).catch((error) => ({ error: messageOf(error) }));
    await this.#refresh();
    this.busy = false;
    return answer;
  }

  /** The number and the size of all the campaigns, or of a GM's. @param {string} [gm] */
  useOf(gm) {
    /** @type {Values[]} */
    const campaigns = this.shown.campaigns.filter((/** @type {Values} */ each) => !gm || each.gm === gm);
    return { count: campaigns.length, bytes: campaigns.reduce((sum, { bytes }) => sum + bytes, 0) };
  }

  async #refresh() {
    const request = ++this.#requests;
    const answer = await json("host", { bearer: this.#bearer }).catch((error) => ({ error: messageOf(error) }));
    // A slow answer must not bring back what has been deleted since.
    if (request !== this.#requests) return;
    this.error = answer.error ?? "";
    if (!answer.error) this.shown = answer;
    this.draw();
  }
}
