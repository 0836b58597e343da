// Search, appearances and the journal, which load on first use.
import "./memory.css";
import "./words.js";

export { appearances, castCard, characterScreen } from "./appearances.js";
export { journalCard } from "./journal.js";
export { searchBox } from "./search.js";
