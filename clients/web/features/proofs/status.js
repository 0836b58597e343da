// A roll's status on this device: the verifier's grade, lowered by the device's own alarms and doubts.
import { same } from "../../lib/bytes.js";
import { find, t } from "../../lib/i18n.js";
import { icon } from "../../ui/icons.js";

/** @import { Table } from "../../table/types.js" */
/** @import { Verdict } from "../../proofs/reader.js" */
/** @import { Sides } from "../../proofs/scheme.js" */
/** @typedef {"proven" | "sealed" | "unproven" | "physical" | "failed"} State */

/** @param {State} state */
export const stateIcon = (state) => icon(state === "sealed" ? "lock" : state);

/** The text that explains an alarm or a fault. @param {string} kind */
export const causeOf = (kind) => find(`proofs.cause.${kind}`) ?? t("proofs.failed");

/** @param {Table} table @param {Verdict} verdict @returns {{ state: State, why: string }} */
export function statusOf({ monitor: { ledger }, games }, { grade, fault, readFrom, entry, dice, opener }) {
  const spent = opener.mark?.spent;
  const failure = fault ?? ledger.alarms.find((each) => each.event && (same(each.head, entry.wire?.head) || same(each.spent, spent)))?.kind;
  if (failure) return { state: "failed", why: causeOf(failure) };
  if (readFrom && entry.type === "revealed") return { state: "unproven", why: t("proofs.unseen_roll") };
  const doubt = ledger.doubtOf(spent);
  if (grade === "sealed") return { state: grade, why: [t("proof.sealed"), doubt ? t(`proof.${doubt}`) : ""].join(" ") };
  const final = doubt && (grade === "proven" || (grade === "unwitnessed" && doubt === "share_ignored")) ? doubt : grade;
  const needsDieSize = dice.type !== "rolled" && dice.sides?.length;
  if (final === "proven" && needsDieSize && games.some((game) => game.isUnloaded)) return { state: "unproven", why: t("proofs.unknown_size") };
  return { state: final === "proven" || final === "physical" ? final : "unproven", why: t(`proof.${final}`) };
}

/** Names dice, as in "2d6 + d4". @param {Sides[]} sides */
export function diceNames(sides) {
  const counts = new Map();
  for (const each of sides) counts.set(each, (counts.get(each) ?? 0) + 1);
  return [...counts].map(([each, count]) => `${count > 1 ? count : ""}d${each}`).join(" + ");
}
