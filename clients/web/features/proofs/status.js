// A roll's status on this device: the verifier's grade, lowered by the device's own alarms and doubts.
import { find, t } from "../../lib/i18n.js";
import { Later } from "../../lib/later.js";
import { seatOf } from "../../proofs/audit.js";
import { icon } from "../../ui/icons.js";

/** @import { Entry, Table } from "../../table/types.js" */
/** @import { Ledger } from "../../proofs/ledger.js" */
/** @import { Monitor } from "../../proofs/monitor.js" */
/** @import { Verdict } from "../../proofs/reader.js" */
/** @import { Sides } from "../../proofs/scheme.js" */
/**
 * @typedef {Pick<Monitor, "isMisled" | "unconfirmed"> & { ledger: Pick<Ledger, "alarmAbout" | "doubtOf">, keyring: Pick<Monitor["keyring"], "roster"> }} Knowledge
 *   what a roll's status reads of a monitor. A replay has its own
 * @typedef {{ monitor: Knowledge, games: Table["games"], view?: Table["view"], live?: Table, changed?: () => void }} Checked
 */
/** @typedef {"proven" | "keyless" | "pending" | "sealed" | "unproven" | "physical" | "failed"} State */

/** @type {Later<typeof import("../../proofs/table-rows.later.js")>} */
export const tableRows = new Later("table-rows");

/** @param {State} state */
export const stateIcon = (state) => icon(state === "sealed" ? "lock" : state === "pending" ? "hourglass" : state);

/** The text that explains an alarm or a fault. @param {string} kind */
export const causeOf = (kind) => find(`proofs.cause.${kind}`) ?? t("proofs.failed");

/** Whether the chronicle leaves an event out. @param {Entry} entry */
export const isSilent = ({ type }) => find(`event.${type}`) === "";

/** Whether a command has thrown dice that no line shows, which a host could waste to reach the faces that it wants. @param {Verdict | undefined} verdict @param {unknown[]} told the types whose dice a later line shows @returns {boolean} */
const hasUnshownDice = (verdict, told) => Boolean(verdict && ((isSilent(verdict.dice) && !told.includes(verdict.dice.type)) || hasUnshownDice(verdict.follows, told)));

/** The events of a command, up to the line that a verdict is for. @param {Verdict | undefined} verdict @returns {Entry[]} */
const eventsUpTo = (verdict) => (verdict ? [...eventsUpTo(verdict.follows), ...(verdict.prelude ?? []), ...(verdict.before.length ? verdict.before : [verdict.entry])] : []);

/** What this device alone holds against a roll that the log proves. @param {Checked} table @param {Verdict} verdict @returns {string | undefined} */
function ownDoubt({ monitor, games, view, live }, verdict) {
  const { ledger, keyring } = monitor;
  const { entry, dice, opener: { mark }, later: { claim } } = verdict;
  if (monitor.isMisled(entry.seq)) return "misled";
  if (hasUnshownDice(verdict, ["pile_drawn", ...games.flatMap((game) => game.toldDice ?? [])])) return "unshown";
  // A host can invent a witness, so a GM's roll needs one whom this device knows. One from before the table had keys is only "not signed".
  const needsWitness = mark?.witnesses && keyring.roster.entries[0]?.seq < dice.seq;
  if (needsWitness && !claim?.witnesses?.some(({ seat, key }) => keyring.roster.isAccepted(seat, key))) return "left_out";
  // A seat that is shown as a GM cannot be a player in the roster alone, where it would need no witness.
  const gm = mark && !mark.witnesses && !live && view?.table?.seats.find(({ id, role }) => id === seatOf(mark) && role === "gm");
  if (gm && (keyring.roster.roleOf(gm.id, Infinity) ?? "gm") !== "gm") return "unwitnessed";
  if (dice.type !== "rolled" && dice.sides?.length && games.some((game) => game.isUnloaded)) return "unknown_size";
  return ledger.doubtOf(mark?.spent);
}

/** A roll's state, and the code of its grade, doubt or fault. @param {Checked} table @param {Verdict} verdict @returns {{ state: State, code: string }} */
export function standingOf(table, verdict) {
  const [{ ledger }, { fault, readFrom, entry, opener, later: { claim } }] = [table.monitor, verdict];
  const spent = opener.mark?.spent;
  const failure = fault ?? claim?.fault ?? ledger.alarmAbout(entry.wire?.head, spent)?.kind;
  if (failure) return { state: "failed", code: failure };
  if (!claim?.proof) return { state: "pending", code: "pending" };
  if (readFrom && entry.type === "revealed") return { state: "unproven", code: "unseen_roll" };
  const { proof, signed } = claim;
  if (proof === "sealed" || proof === "physical") return { state: proof, code: proof };
  if (proof === "unwitnessed" && ledger.doubtOf(spent) === "share_ignored") return { state: "unproven", code: "share_ignored" };
  const doubt = proof === "proven" ? ownDoubt(table, verdict) : proof;
  if (doubt) return { state: "unproven", code: doubt };
  // What this device missed may yet show that this is another history than the one that it followed.
  if (table.monitor.unconfirmed) return { state: "pending", code: "pending" };
  return signed ? { state: "proven", code: "proven" } : { state: "keyless", code: "keyless" };
}

/** What a line's own words take from a proven roll, if anything. @param {Checked} table @param {Entry} line @param {Entry[]} earlier @returns {{ state: State, code: string } | undefined} */
function loweredBy(table, line, earlier) {
  const checkers = line.type === "table_rolled" ? [tableRows.loaded] : table.games;
  if (!checkers.every(Boolean)) return tableRows.load().then((loaded) => loaded && table.changed?.()), { state: "pending", code: "pending" };
  return checkers.some((each) => each?.tellsTruly?.(line, earlier) === false) ? { state: "unproven", code: "mistold" } : undefined;
}

/** The same, with the words that explain it. @param {Checked} table @param {Verdict} verdict @param {Entry} [line] the one that bears the mark @returns {{ state: State, code: string, why: string }} */
export function statusOf(table, verdict, line) {
  const standing = standingOf(table, verdict);
  const told = line?.type === "revealed" ? verdict.dice : line;
  const { state, code } = (told && standing.state === "proven" && loweredBy(table, told, eventsUpTo(verdict))) || standing;
  const { dice, opener } = verdict;
  if (state === "failed") return { state, code, why: causeOf(code) };
  const covers = state === "proven" && (dice.type === "rolled" ? "formula" : opener.mark?.witnesses ? "gm" : "game");
  const doubt = state === "sealed" && table.monitor.ledger.doubtOf(opener.mark?.spent);
  const sentences = [code, covers && `covers_${covers}`, doubt].flatMap((each) => (each ? (find(`proofs.why.${each}`) ?? t(`proof.${each}`)) : []));
  return { state, code, why: sentences.join(" ") };
}

/** Names dice, as in "2d6 + d4". @param {Sides[]} sides */
export function diceNames(sides) {
  const counts = new Map();
  for (const each of sides) counts.set(each, (counts.get(each) ?? 0) + 1);
  return [...counts].map(([each, count]) => `${count > 1 ? count : ""}d${each}`).join(" + ");
}
