import "./actions.css";
import "./words.js";

export { commandSearch, moveAmongResults } from "./search.js";
export { thingActions } from "./thing.js";
