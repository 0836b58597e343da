// What is loaded only when someone asks to see more.
import { addWords } from "../i18n.js";
import { DETAIL_WORDS } from "./detail-words.js";

export { checksCard } from "./card.js";
export { proofPanel } from "./panel.js";

addWords(DETAIL_WORDS);
