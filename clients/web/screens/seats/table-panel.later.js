// The table panel: the seats, their links and the campaign's options.
import { html, live, repeat, when } from "../../lib/html.js";
import { find, switchLanguage, t } from "../../lib/i18n.js";
import { ask } from "../../lib/taps.js";
import { json, messageOf } from "../../net/api.js";
import { keepNewLinks, newLinks } from "../../net/new-links.js";
import { argumentsOf, optionLabel, tick } from "../../ui/fields.js";
import { linkBox } from "../../ui/link-box.js";
import { offerControl, offerList, offersAt, submitOffer } from "../../ui/offers.js";
import { inviteBox, linkTo } from "../invite.js";
import "./seats.css";
import "./words.js";

/** @import { Offer, Seat, Table } from "../../table/types.js" */

const OFTEN = ["start_evening", "end_evening", "set_scene", "end_scene", "move", "add_npc", "add_counter"];

/** @param {Table} table @param {Seat} seat */
async function reissue(table, seat) {
  if (!ask(t("page.confirm", { action: `${t("page.reissue")} · ${seat.name}` }))) return;
  try {
    const { token } = await json(`seats/${seat.id}/link`, { bearer: table.admission.token, body: {} });
    const { campaign } = table.admission;
    keepNewLinks(campaign, { ...newLinks(campaign), [seat.id]: linkTo(table, `token=${token}`) });
    table.changed();
  } catch (error) {
    table.warn(messageOf(error));
  }
}

/** @param {Table} table @param {Seat} seat */
function seatRow(table, seat) {
  const here = seat.bot || table.presence.includes(seat.id);
  const offers = offersAt(table, "seats").filter((offer) => offer.args.seat === seat.id);
  const link = newLinks(table.admission.campaign)[seat.id];
  const states = [`page.role.${seat.role}`, seat.bot ? "page.bot" : here ? "page.here" : "page.not_here"];
  if (table.view.sitting.away.includes(seat.id)) states.push("page.away");
  const actions = html`<div class="offers">${offers.map((offer) => offerControl(table, offer, false))}</div>`;
  const managing = () => html`
    <details>
      <summary>${t("page.manage")}</summary>
      ${actions}
      <div class="row">
        ${table.features.map((each) => each.seatTools?.(table, seat))}
        ${when(seat !== table.me, () => html`<button @click=${() => reissue(table, seat)}>${t("page.reissue")}</button>`)}
      </div>
      ${when(link, () => linkBox(t("page.new_link", { ...seat }), link, table.changed))}
    </details>
  `;
  return html`
    <li class=${here ? "here" : ""}>
      <b dir="auto">${seat.name}</b> <small>${states.map((key) => t(key)).join(" · ")}</small>
      ${table.me?.role === "gm" ? managing() : actions}
    </li>
  `;
}

/** @param {Table} table @param {Offer} offer */
function option(table, offer) {
  const label = find(`option.${offer.args.option}`) ?? offer.args.option;
  const fields = offer.fields ?? [];
  const unsent = table.outbox.pending.find(({ args }) => args.option === offer.args.option);
  const { value } = unsent?.args ?? argumentsOf(fields, {});
  /** @param {unknown} chosen */
  const set = (chosen) => submitOffer(table, offer, { value: chosen });
  const [{ kind, options = [], least, most }] = fields;
  if (kind === "flag") return tick(label, value, set);
  /** @param {Event & { target: HTMLInputElement }} edit */
  const changed = ({ target }) => target.reportValidity() && set(kind === "number" ? target.valueAsNumber : target.value);
  // The value is bound without lit-html's `live`, so that an update does not wipe a half-typed number.
  const input =
    kind === "number"
      ? html`<input type="number" required min=${least} max=${most} .value=${String(value)} @change=${changed} />`
      : html`<select @change=${changed}>
          ${options.map((each) => html`<option value=${each.value} .selected=${live(each.value === value)}>${optionLabel(each)}</option>`)}
        </select>`;
  return html`<label class="setting"><span>${label}</span>${input}</label>`;
}

/** @param {Offer} offer */
const isDeadline = ({ args }) => args.option.startsWith("deadline.");

/** The GM's controls for the whole table, with the evening and the scene first. @param {Table} table @param {Offer[]} offers */
function tableControls(table, offers) {
  const { evening, running } = table.view.sitting;
  const first = OFTEN.flatMap((command) => offers.filter((offer) => offer.command === command));
  return html`
    <p class="muted">${running ? t("gm.evening", { evening }) : t("gm.no_evening")}</p>
    ${offerList(table, [...first, ...offers.filter((offer) => !first.includes(offer))])}
  `;
}

/** @param {Table} table */
export function seatsPanel(table) {
  const { view } = table;
  const offers = offersAt(table, "table");
  const settings = offersAt(table, "settings").filter((offer) => !isDeadline(offer));
  const deadlines = offersAt(table, "settings").filter(isDeadline).map((offer) => option(table, offer));
  const seats = view.table.seats.filter((seat) => !seat.removed);
  /** @param {string} title @param {unknown} content */
  const card = (title, content) => html`<section class="card"><h2>${t(title)}</h2>${content}</section>`;
  const invitation = () => html`${inviteBox(table)} ${offerList(table, offersAt(table, "seats").filter((offer) => !offer.args.seat))}`;
  return html`
    ${when(offers.length, () => card("page.play_matters", tableControls(table, offers)))}
    ${card("page.seats", html`<ul class="seats">${repeat(seats, (seat) => seat.id, (seat) => seatRow(table, seat))}</ul>`)}
    ${when(view.invite, () => card("page.invite", invitation()))}
    ${when(settings.length, () => card("page.options", settings.map((offer) => option(table, offer))))}
    ${when(deadlines.length, () => card("gm.deadlines", html`${deadlines} <small>${t("gm.deadlines.about")}</small>`))}
    ${card(
      "page.my_seat",
      html`
        <details>
          <summary>${t("page.my_link")}</summary>
          ${linkBox(t("page.my_link"), linkTo(table, `token=${table.admission.token}&signs=${table.monitor.keyring.seed}`), table.changed)}
          <small>${t("page.my_link_warning")}</small>
        </details>
        ${table.features.map((each) => each.ownSeat?.(table))}
        <div class="row">
          <button @click=${switchLanguage}>${t("page.other_language")}</button>
        </div>
      `,
    )}
  `;
}
