// Giving a seat another role, and what the page does when its own has changed.
import { t } from "../i18n.js";
import { take } from "../offers.js";
import { html } from "../vendor/lit-html.js";

/** @import { Table } from "../table.js" */
/** @import { Seat } from "../types.js" */

/** @type {WeakMap<Table, string | undefined>} */
const roles = new WeakMap();

/** The events that the page holds were filtered for the old role, so it starts afresh. Drafts are kept. @param {Table} table */
export function followRole(table) {
  if (Reflect.get(table, "live")) return;
  if (roles.has(table) && roles.get(table) !== table.me?.role) location.reload();
  roles.set(table, table.me?.role);
}

/** @param {Table} table @param {Seat} seat */
export function roleButtons(table, seat) {
  const offer = table.view.offers.find(({ command, args }) => command === "set_role" && args.seat === seat.id);
  if (!offer) return "";
  if (offer.blocked) return html`<p class="blocked">${offer.blocked.message}</p>`;
  /** @param {string} role */
  const give = (role) => confirm(t(`role.confirm.${role}`, { ...seat })) && take(table, offer, { role });
  return offer.fields?.[0].options?.map(({ value }) => html`<button @click=${() => give(value)}>${t(`role.make.${value}`)}</button>`);
}
