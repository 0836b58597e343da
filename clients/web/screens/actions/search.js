// The search of commands: any offer, character or counter of this seat's, by some of its words.
import { html, when } from "../../lib/html.js";
import { find, t } from "../../lib/i18n.js";
import { actionOf, fullTitleOf } from "../../ui/offer-names.js";
import { controls } from "../../ui/offers.js";
import { closeActions, thingButton } from "../../ui/things.js";
import { plain } from "../shortcuts.js";
import { undoButtons } from "../undo.js";

/** @import { Offer, Table, Values } from "../../table/types.js" */

const MOST_FOUND = 40;
const DRAWN_HERE = ["play", "sheet", "table", "seats", "settings"];
/** The panels of the commands that have controls of their own. @type {Record<string, string>} */
const ELSEWHERE = {
  write_entry: "binder", show_entry: "binder", play_entry: "binder", bookmark: "archives", title_evening: "archives", set_role: "table", set_standing: "table",
  import_sheet: "sheets", set_portrait: "sheets", take_example: "sheets", propose_change: "sheets", change_sheet: "sheets", write_journal: "archives",
};

/** @param {string} text */
const folded = (text) => plain(text).replaceAll("œ", "oe");

/** The arrows move among the results. Enter, in the box, takes the first. @param {KeyboardEvent & { target: HTMLElement }} event */
export function moveAmongResults(event) {
  const { key, target } = event;
  const stops = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("#actions :is([type=search], .found button:not(form *))")]);
  const at = stops.indexOf(target);
  const isTaking = key === "Enter" && at === 0;
  const next = at >= 0 && stops[at + (key === "ArrowDown" || isTaking ? 1 : key === "ArrowUp" ? -1 : NaN)];
  if (!next) return;
  event.preventDefault();
  next.focus();
  if (!isTaking) return;
  if (next.getAttribute("aria-expanded") !== "true") next.click();
  queueMicrotask(() => /** @type {HTMLElement | null | undefined} */ (next.closest(".offer")?.querySelector("input, select, textarea"))?.focus());
}

/** @param {Table} table @param {Values} values @param {import("../../ui/offers.js").Preset} preset */
export function commandSearch(table, values, preset) {
  const { query = "" } = values;
  const words = folded(query).split(" ").filter(Boolean);
  /** @param {string} text */
  const matches = (text) => words.every((word) => folded(text).includes(word));
  const { characters, counters } = table.view;
  const things = words.length ? [...characters.filter(({ retired }) => !retired), ...counters].filter(({ name }) => matches(name)) : [];
  /** @param {Offer} offer */
  const isFound = (offer) => matches(fullTitleOf(offer)) || offer.command === query;
  const offers = table.view.offers
    .filter(({ place }) => DRAWN_HERE.includes(place))
    .map((offer) => (offer.args.option ? { ...offer, subject: find(`option.${offer.args.option}`) ?? offer.args.option } : offer))
    .filter(isFound)
    // Those that are repeated for each character or seat come last.
    .sort((a, b) => Number(Boolean(a.subject)) - Number(Boolean(b.subject)));
  const elsewhere = Object.keys(ELSEWHERE).filter((command) => table.view.offers.some((each) => each.command === command) && matches(actionOf({ command })));
  /** @param {string} command */
  const link = (command) =>
    html`<button @click=${() => ((table.panel = ELSEWHERE[command]), closeActions(table))}>${actionOf({ command })} → ${t(`page.tab.${ELSEWHERE[command]}`)}</button>`;
  const undoes = words.length && ["undo", "redo"].some((command) => matches(actionOf({ command })));
  const isEmpty = !(things.length || offers.length || elsewhere.length || undoes);
  return html`
    <div class="found" @keydown=${moveAmongResults}>
      <div class="cast">${things.slice(0, MOST_FOUND).map(({ id, name }) => thingButton(table, { id }, html`<b dir="auto">${name}</b>`))}</div>
      ${when(undoes, () => undoButtons(table, true))} ${controls(table, offers.slice(0, MOST_FOUND), true, () => preset)} ${elsewhere.map(link)}
      <p class="muted" role="status">${isEmpty ? t("actions.not_found") : offers.length > MOST_FOUND ? t("actions.more") : ""}</p>
    </div>
  `;
}
