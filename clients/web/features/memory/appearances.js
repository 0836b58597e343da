// Where a character or an entry of the binder appears in the story, and the page of a character who has been in play.
import { html, when } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import { addressOf } from "../../net/kept-seats.js";
import { notice } from "../../screens/frame.js";
import { portraitOf, tags } from "../../ui/parts.js";
import { perSeat } from "../pictures/files.js";
import { eveningOptions, filter, kindOptions, resultList, Results } from "./results.js";

/** @import { Table } from "../../table/types.js" */

const PAUSE_MS = 2_000;
const FIRST_PAGE = 20;
const shownOf = perSeat(() => ({ results: new Results(), seq: 0, isResting: false }));

/** It follows play, unless she has gone back past the first page. @param {Table} table @param {string} id */
export function appearances(table, id) {
  const shown = shownOf(table);
  const seq = table.entries.at(-1)?.seq ?? 0;
  const isNew = shown.results.query.about !== id;
  if (isNew) (shown.results = new Results()).query = { about: id };
  const { results } = shown;
  if (isNew || (seq !== shown.seq && !shown.isResting && !results.isBusy && (results.found?.length ?? 0) <= FIRST_PAGE)) {
    Object.assign(shown, { seq, isResting: true });
    results.fetch(table).then(() => setTimeout(() => ((shown.isResting = false), table.changed()), PAUSE_MS));
  }
  return html`
    <section class="appearances">
      <h3>${t("memory.appearances")}</h3>
      ${when(
        results.before || results.query.kind || results.query.evening,
        () => html`<div class="filters">
          ${filter(table, results, "kind", kindOptions(["message", "roll", "scene", "play"]))} ${filter(table, results, "evening", eveningOptions(table))}
        </div>`,
      )}
      ${resultList(table, results, t("memory.no_appearance"))}
    </section>
  `;
}

/** @param {Table} table @param {URLSearchParams} address */
export function characterScreen(table, address) {
  const character = table.view.characters.find(({ id }) => id === address.get("character"));
  return html`
    <main class="screen character-page">
      <a href=${addressOf(table.admission)}>${t("page.back")}</a>
      ${character
        ? html`<div class="row">
              ${portraitOf(table, character.id)}
              <h1 dir="auto">${character.name}</h1>
              ${tags([character.seat && table.seatName(character.seat), character.retired && t("memory.retired")])}
            </div>
            ${appearances(table, character.id)}`
        : html`<p role="alert">${t("memory.no_character")}</p>`}
      ${notice(table)}
    </main>
  `;
}

/** Every character that the table has had: a retired one has no sheet to lead to her page. @param {Table} table */
export const castCard = ({ admission, view: { characters } }) =>
  when(
    characters.length,
    () => html`<details class="card everyone-met">
      <summary>${t("memory.cast", { count: characters.length })}</summary>
      <ul>${characters.map(({ id, name }) => html`<li><a href=${addressOf(admission, { character: id })}>${name}</a></li>`)}</ul>
    </details>`,
  );
