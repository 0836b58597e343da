// Who is here, the links that let them in, the campaign's options and its archive.
import { call, json, messageOf } from "./api.js";
import { argumentsOf, tick } from "./fields.js";
import { find, switchLanguage, t } from "./i18n.js";
import { control, offerList, offersAt, take } from "./offers.js";
import { when } from "./parts.js";
import { html, repeat } from "./vendor/lit-html.js";

/** @import { Table } from "./table.js" */
/** @import { Offer, Seat } from "./types.js" */

/** Links just reissued, which the server cannot show twice. @type {WeakMap<Table, Record<string, string>>} */
const reissued = new WeakMap();
let copied = "";

/** @param {Table} table @param {string} label @param {string} fragment */
function linkBox(table, label, fragment) {
  const link = new URL(`#${fragment}`, table.address).href;
  /** @param {Event & { currentTarget: HTMLElement }} event */
  async function copy({ currentTarget }) {
    currentTarget.parentElement?.querySelector("input")?.select();
    // A page on plain HTTP has no navigator.clipboard.
    if (!document.execCommand("copy")) await navigator.clipboard?.writeText(link);
    copied = link;
    table.changed();
  }
  return html`
    <div class="row link">
      <input readonly aria-label=${label} .value=${link} />
      <button @click=${copy}>${t(copied === link ? "page.copied" : "page.copy")}</button>
    </div>
  `;
}

/** @param {Table} table */
export const inviteBox = (table) => html`
  ${linkBox(table, t("page.invite"), `invite=${table.view.invite}`)}
  ${when(["127.0.0.1", "localhost", "[::1]"].includes(new URL(table.address).hostname), () => html`<small>${t("page.invite_local")}</small>`)}
`;

/** @param {Table} table @param {Seat} seat */
async function reissue(table, seat) {
  if (!confirm(t("page.confirm", { action: `${t("page.reissue")} · ${seat.name}` }))) return;
  try {
    const { token } = await json(`seats/${seat.id}/link`, { bearer: table.admission.token, body: {} });
    reissued.set(table, { ...reissued.get(table), [seat.id]: token });
    table.changed();
  } catch (error) {
    table.warn(messageOf(error));
  }
}

/** @param {Table} table @param {boolean} full */
async function download(table, full) {
  try {
    const response = await call(full ? "export/full" : "export", { bearer: table.admission.token, body: full && {} });
    const href = URL.createObjectURL(await response.blob());
    Object.assign(document.createElement("a"), { href, download: `${table.view.table.name}.tablee` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  } catch (error) {
    table.warn(messageOf(error));
  }
}

/** @param {Table} table @param {Seat} seat */
function seatRow(table, seat) {
  const here = seat.bot || table.presence.includes(seat.id);
  const offers = offersAt(table, "seats").filter((offer) => offer.args.seat === seat.id);
  const token = reissued.get(table)?.[seat.id];
  const states = [`page.role.${seat.role}`, seat.bot ? "page.bot" : here ? "page.here" : "page.not_here"];
  if (table.view.sitting.away.includes(seat.id)) states.push("page.away");
  const actions = html`<div class="offers">${offers.map((offer) => control(table, offer, false))}</div>`;
  const managing = () => html`
    <details>
      <summary>${t("page.manage")}</summary>
      ${actions}
      <button @click=${() => reissue(table, seat)}>${t("page.reissue")}</button>
      ${when(token, () => linkBox(table, t("page.new_link", { ...seat }), `token=${token}`))}
    </details>
  `;
  return html`
    <li class=${here ? "here" : ""}>
      <b>${seat.name}</b> <small>${states.map((key) => t(key)).join(" · ")}</small>
      ${table.me?.role === "gm" && seat.role !== "gm" ? managing() : actions}
    </li>
  `;
}

/** @param {Table} table @param {Offer} offer */
function option(table, offer) {
  const label = find(`option.${offer.args.option}`) ?? offer.args.option;
  const fields = offer.fields ?? [];
  if (fields[0]?.kind !== "flag") return control(table, { ...offer, subject: label });
  const unsent = table.outbox.pending.find(({ args }) => args.option === offer.args.option);
  return tick(label, (unsent?.args ?? argumentsOf(fields, {})).value, (value) => take(table, offer, { value }));
}

/** @param {Table} table */
export function seatsPanel(table) {
  const { view } = table;
  const [matters, settings] = [offersAt(table, "table"), offersAt(table, "settings")];
  const seats = view.table.seats.filter((seat) => !seat.removed);
  /** @param {string} title @param {unknown} content */
  const card = (title, content) => html`<section class="card"><h2>${t(title)}</h2>${content}</section>`;
  const invitation = () => html`${inviteBox(table)} ${offerList(table, offersAt(table, "seats").filter((offer) => !offer.args.seat))}`;
  return html`
    ${when(matters.length, () => card("page.play_matters", offerList(table, matters)))}
    ${card("page.seats", html`<ul class="seats">${repeat(seats, (seat) => seat.id, (seat) => seatRow(table, seat))}</ul>`)}
    ${when(view.invite, () => card("page.invite", invitation()))}
    ${when(settings.length, () => card("page.options", settings.map((offer) => option(table, offer))))}
    ${card(
      "page.my_seat",
      html`
        <details>
          <summary>${t("page.my_link")}</summary>
          ${linkBox(table, t("page.my_link"), `token=${table.admission.token}`)}
          <small>${t("page.my_link_warning")}</small>
        </details>
        <div class="row">
          <button @click=${() => download(table, false)}>${t("page.export")}</button>
          ${when(table.me?.role === "gm", () => html`<button @click=${() => download(table, true)}>${t("page.export_full")}</button>`)}
          <button @click=${switchLanguage}>${t("page.other_language")}</button>
        </div>
      `,
    )}
  `;
}
