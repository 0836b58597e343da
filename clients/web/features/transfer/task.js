// A long-running action of one card, with its progress bar and its error.
import { errorLine, html, nothing, when } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import { messageOf } from "../../net/api.js";

export class Task {
  #doing = "";
  /** @type {number | undefined} */
  #share;
  #error = "";

  get busy() {
    return this.#doing !== "";
  }

  /** @param {() => void} changed @param {(report: (doing: string, share?: number) => void) => Promise<void>} work */
  async run(changed, work) {
    if (this.busy) return;
    this.#error = "";
    try {
      await work((doing, share) => {
        [this.#doing, this.#share] = [doing, share];
        changed();
      });
    } catch (error) {
      this.#error = error instanceof TypeError ? t("transfer.cut_short") : messageOf(error);
    }
    this.#doing = "";
    changed();
  }

  draw() {
    return html`
      ${when(this.busy, () => html`<label class="field"><span>${t(this.#doing)}</span><progress value=${this.#share ?? nothing}></progress></label>`)}
      ${errorLine(this.#error)}
    `;
  }
}
