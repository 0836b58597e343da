// The sheets panel: each character's sheet, this seat's own first. A player's has her offers too.
import { html, repeat, when } from "../lib/html.js";
import { t, term } from "../lib/i18n.js";
import { offerList, offersAt } from "../ui/offers.js";
import { portraitOf } from "../ui/parts.js";
import { sheetOf, thingButton } from "../ui/things.js";
import { campOf } from "./cast.js";
import { examplesToHandOut } from "./examples.js";

/** @import { Character, Table } from "../table/types.js" */

/** Who plays a character, or else whose side she is on. @param {Table} table @param {Character} character */
export function roleOf(table, character) {
  const [{ seat }, camp] = [character, campOf(table, character)];
  if (seat) return table.isSeated(seat) ? table.seatName(seat) : t("page.no_player");
  return camp ? term(camp) : t("page.npc");
}

/** @param {Table} table */
export function sheetsPanel(table) {
  const offers = offersAt(table, "sheet").filter(({ command }) => !table.presenters.some(({ handles }) => handles?.includes(command)));
  /** @param {Character} character */
  const rank = ({ seat }) => (seat === table.admission.seat ? 0 : seat ? 1 : 2);
  const characters = table.view.characters.filter((each) => !each.retired).sort((a, b) => rank(a) - rank(b));
  /** @param {Character} character */
  const card = (character) => html`
    <article class="card sheet ${rank(character) ? "" : "own"}">
      <header>
        ${portraitOf(table, character.id)}<h2 dir="auto">${character.name} <small>${roleOf(table, character)}</small></h2>
        ${when(table.view.offers.length, () => thingButton(table, { id: character.id }, html`${t("actions.act")}<span class="sr-only"> · ${character.name}</span>`))}
      </header>
      ${sheetOf(table, character)}
      ${offerList(table, offers.filter((offer) => offer.args.character === character.id), false)}
    </article>
  `;
  return html`
    ${repeat(characters, (each) => each.id, card)}
    ${when(!characters.length, () => html`<p class="muted">${t("page.no_characters")}</p>`)}
    ${table.presenters.map((each) => each.overview?.(table))}
    ${offerList(table, offers.filter((offer) => !offer.args.character))} ${examplesToHandOut(table)}
  `;
}
