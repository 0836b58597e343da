// What is loaded only when a check fails, or someone asks for more.
import { addWords } from "../i18n.js";
import { DETAIL_WORDS } from "./detail-words.js";

export { checksCard } from "./card.js";
export { ownDiceCard, ownDieQuestion } from "./own-dice-view.js";
export { proofPanel } from "./panel.js";

addWords(DETAIL_WORDS);
