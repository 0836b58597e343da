// What a page that has its server loads on demand.
export { eveningsCard } from "./card.js";
export { recapBanner, recapScreen } from "./recap.js";
export { replayScreen } from "./watching.js";
