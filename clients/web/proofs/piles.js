// Sealed bags and decks, as a verifier follows them.
import { same } from "../lib/bytes.js";
import { equal } from "./requests.js";
import { demand, isMap, pieceCommitment } from "./scheme.js";

/** @import { Values } from "../types.js" */
/** @typedef {{ commitments: Uint8Array[], among: Map<string, number>, left: number[], shown: Map<number, string>, step: number }} Sealing */

const PIECE_KEYS = ["position", "salt", "sealing", "value"];
/** A deck's events. Each card is named by its piece's value, unless it is sealed by number. */
const NAMING_CARDS = ["cards_seen", "cards_discarded"];

/** @param {Values} data @returns {Values[]} */
const piecesShown = (data) => Object.values(data).flat().filter((each) => isMap(each) && equal(Object.keys(each).sort(), PIECE_KEYS));

export class Piles {
  /** The sealings that are not opened yet, by id. @type {Map<string, Sealing>} */
  #sealings = new Map();
  /** @type {Map<string, string | null>} */
  #current = new Map();
  /** The sealing and position of each piece drawn and not yet shown. @type {[string, number][]} */
  owed = [];

  startEpoch() {
    for (const pile of this.#current.keys()) this.#current.set(pile, null);
  }

  /** @param {Values} body @param {number} step @param {boolean} midLog @returns {string | undefined} a doubt */
  check(body, step, midLog) {
    const { type, data } = body;
    if (type === "pile_drawn") return this.#drawn(body, step, midLog);
    if (NAMING_CARDS.includes(type)) demand(equal(data.cards, piecesShown(data).map(({ value }, at) => (/^\d+$/.test(value) ? data.cards[at] : value))), "piece");
    if (type === "pile_sealed") this.#sealed(data, step);
    else if (type === "pile_opened") this.#opened(data);
    else this.#shown(data);
    return undefined;
  }

  /** @param {Values} data @param {number} step */
  #sealed({ pile, sealing, commitments, among }, step) {
    demand(!this.#sealings.has(sealing), "pile");
    this.#sealings.set(sealing, { commitments, among: new Map(Object.entries(among)), left: [...commitments.keys()], shown: new Map(), step });
    this.#current.set(pile, sealing);
  }

  /** @param {Values} body @param {number} step @param {boolean} midLog */
  #drawn({ data: { pile, sealing, dice, positions }, sides = [] }, step, midLog) {
    this.owed.push(...positions.map((/** @type {number} */ position) => [sealing, position]));
    if (midLog && !this.#current.has(pile)) return "unseen_seal";
    const sealed = this.#sealings.get(sealing);
    demand(sealed && this.#current.get(pile) === sealing && dice.length === positions.length, "pile");
    for (const [at, face] of dice.entries()) {
      demand(sides[at] === sealed.left.length && sealed.left.splice(face - 1, 1)[0] === positions[at], "pile");
    }
    return sealed.step === step ? "late_seal" : undefined;
  }

  /** @param {Values} data */
  #opened({ sealing, pieces }) {
    const sealed = this.#sealings.get(sealing);
    if (!sealed) return;
    demand(equal(pieces.map(pieceCommitment), sealed.commitments), "piece");
    for (const { value } of pieces) {
      const left = sealed.among.get(value) ?? 0;
      demand(left > 0, "stacked");
      sealed.among.set(value, left - 1);
    }
    this.#sealings.delete(sealing);
  }

  /** @param {Values} data */
  #shown(data) {
    const pieces = piecesShown(data);
    if (!pieces.length) return;
    if (this.owed.length) {
      const named = data.colours ?? data.card;
      demand(equal(pieces.map(({ sealing, position }) => [sealing, position]), this.owed), "piece");
      demand(named === undefined || equal([named].flat(), pieces.map(({ value }) => value)), "piece");
      this.owed = [];
    }
    for (const piece of pieces) {
      const sealed = this.#sealings.get(piece.sealing);
      if (!sealed) continue;
      demand(!sealed.left.includes(piece.position) && same(pieceCommitment(piece), sealed.commitments[piece.position]), "piece");
      const alike = [...sealed.shown.set(piece.position, piece.value).values()].filter((value) => value === piece.value);
      demand(alike.length <= (sealed.among.get(piece.value) ?? 0), "stacked");
    }
  }
}
