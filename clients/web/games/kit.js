// What a game's page module is handed. docs/program/page.md promises these names to other packages: add with care, and never remove.
export { html, keyed, when } from "../lib/html.js";
export { find, t, term } from "../lib/i18n.js";
export { drawFields } from "../ui/fields.js";
export { longText } from "../ui/long-text.js";
export { offerControl, openForm, submitOffer } from "../ui/offers.js";
export { sheetNumber, showActions, thingButton } from "../ui/things.js";
export { audienceNote, dice, emblem, icon, number, pips, portraitOf, scoreTiles, signed, tags, verdict } from "../ui/parts.js";
