// What a roll is worth on this device: the verifier's grade, less the device's own alarms and doubts.
import { same } from "../bytes.js";
import { find, t } from "../i18n.js";
import { onDemand } from "../on-demand.js";
import { html } from "../vendor/lit-html.js";

/** @import { Ledger } from "./ledger.js" */
/** @import { Verdict } from "./reader.js" */
/** @import { Sides } from "./scheme.js" */
/** @typedef {"proven" | "sealed" | "unproven" | "physical" | "failed"} State */

/** @type {Record<State, string>} */
const STROKES = {
  proven: "M4 13l5 5L20 6",
  sealed: "M5 11h14v10H5zM8 11V7a4 4 0 018 0v4",
  unproven: "M7 8a5 5 0 0110 0c0 4-5 3-5 8M12 20v1",
  physical: "M4 20l1-5L16 4l4 4L9 19z",
  failed: "M5 5l14 14M19 5L5 19",
};

export const details = onDemand(() => import("./details.js"));

/** @param {State} state */
export const stateIcon = (state) => html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=${STROKES[state]} /></svg>`;

/** Its words come with the details. @param {string} kind */
export const causeOf = (kind) => find(`proofs.cause.${kind}`) ?? t("proofs.failed");

/** @param {Ledger} ledger @param {Verdict} verdict @returns {{ state: State, why: string }} */
export function standingOf(ledger, { grade, fault, readFrom, entry, opener }) {
  const spent = opener.mark?.spent;
  const failure = fault ?? ledger.alarms.find((each) => each.event && (same(each.head, entry.wire?.head) || same(each.spent, spent)))?.kind;
  if (failure) return { state: "failed", why: causeOf(failure) };
  if (readFrom && entry.type === "revealed") return { state: "unproven", why: t("proofs.unseen_roll") };
  const doubt = ledger.doubtOf(spent);
  if (grade === "sealed") return { state: grade, why: [t("proof.sealed"), doubt ? t(`proof.${doubt}`) : ""].join(" ") };
  const final = doubt && (grade === "proven" || (grade === "unwitnessed" && doubt === "share_ignored")) ? doubt : grade;
  return { state: final === "proven" || final === "physical" ? final : "unproven", why: t(`proof.${final}`) };
}

/** As in "2d6 + d4". @param {Sides[]} sides */
export function diceNames(sides) {
  const counts = new Map();
  for (const each of sides) counts.set(each, (counts.get(each) ?? 0) + 1);
  return [...counts].map(([each, count]) => `${count > 1 ? count : ""}d${each}`).join(" + ");
}
