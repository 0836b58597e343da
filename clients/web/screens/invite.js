// The invite: its link, and where the GM finds it in the play panel.
import { html, when } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { linkBox } from "../ui/link-box.js";

/** @import { Table } from "../table/types.js" */

const STARTS_OF_PLAY = ["evening_started", "turn_started", "check_asked", "rolled", "entry_played"];

/** @param {Table} table @param {string} fragment */
export const linkTo = (table, fragment) => new URL(`#${fragment}`, table.address).href;

/** @param {Table} table */
export const inviteBox = (table) => html`
  ${linkBox(t("page.invite"), linkTo(table, `invite=${table.view.invite}`), table.changed)}
  ${table.features.map((each) => each.besideInvite?.(table, linkTo(table, `invite=${table.view.invite}`)))}
  ${when(table.view.table.seats.length > 1, () => html`<small>${t("page.invite_back")}</small>`)}
  ${when(["127.0.0.1", "localhost", "[::1]"].includes(new URL(table.address).hostname), () => html`<small>${t("page.invite_local")}</small>`)}
`;

/** Whether players are still expected. Only the GM's own move ends it, so that no arrival takes the link from under her finger. @param {Table} table */
function isGathering({ view, entries, admission }) {
  const { seats } = view.table;
  const own = entries.filter(({ by }) => by === admission.seat);
  const started = own.findLastIndex(({ type = "" }) => STARTS_OF_PLAY.includes(type));
  // A GM who had to take her own seat back has most likely changed address, and her players must follow.
  if (own.slice(started + 1).some(({ type, data }) => type === "link_reissued" && data?.seat === admission.seat)) return true;
  const hasBegun = entries[0]?.seq > 1 || started >= 0;
  return !seats.some(({ role }) => role === "player") || !(hasBegun || seats.some(({ bot }) => bot));
}

/** The invite at the top of the play panel, until play begins. @param {Table} table */
export const openInvite = (table) =>
  when(
    table.view.invite && isGathering(table),
    () => html`<details class="card invite" open><summary><h2>${t("page.invite_first")}</h2></summary><div>${inviteBox(table)}</div></details>`,
  );

/** The invite once play has begun, folded, for latecomers. @param {Table} table */
export const foldedInvite = (table) =>
  when(
    table.view.invite && !isGathering(table),
    () => html`<details class="folded invite"><summary>${t("page.invite_more")}</summary><div>${inviteBox(table)}</div></details>`,
  );
