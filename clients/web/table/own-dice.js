// Physical dice. The server names each die that it needs, and the page asks the player for its face.
import { t } from "../lib/i18n.js";
import { recall, remember } from "../lib/storage.js";

/** @import { Refusal } from "../types.js" */
/** @import { Sides } from "../proofs/scheme.js" */
/** @typedef {number | "server" | "cancel"} Answer */

export class OwnDice {
  /** The die that someone is being asked for. @type {{ sides: Sides, faces: number[], answer(answer: Answer): void } | undefined} */
  asking;
  #key;
  #changed;

  /** @param {string} seatKey @param {() => void} changed */
  constructor(seatKey, changed) {
    this.#key = `own dice ${seatKey}`;
    this.#changed = changed;
  }

  /** @returns {boolean} */
  get chosen() {
    return recall(this.#key) ?? false;
  }

  set chosen(chosen) {
    remember(this.#key, chosen);
    this.#changed();
  }

  /** @param {(faces?: number[]) => Promise<Refusal | null>} submit without faces, the server rolls @returns {Promise<Refusal | null>} */
  async roll(submit) {
    /** @type {number[]} */
    const faces = [];
    for (;;) {
      const refusal = await submit([...faces]);
      if (refusal?.sides === undefined) return refusal;
      const answer = await this.#ask(refusal.sides, faces);
      if (answer === "server") return submit();
      if (answer === "cancel") return { code: "cancelled", message: t("proofs.own.cancelled") };
      faces.push(answer);
    }
  }

  /** @param {Sides} sides @param {number[]} faces @returns {Promise<Answer>} */
  async #ask(sides, faces) {
    this.asking?.answer("cancel");
    /** @type {Answer} */
    const answered = await new Promise((answer) => {
      this.asking = { sides, faces, answer };
      this.#changed();
    });
    if (this.asking?.faces === faces) this.asking = undefined;
    this.#changed();
    return answered;
  }
}
