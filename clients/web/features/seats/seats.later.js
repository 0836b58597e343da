// What few visits need of features/seats/: claims, codes, installing the page and forgetting a seat.
import "./later-words.js";
import "./seats.css";

export { claimBanners, waitForAnswer } from "./claims.js";
export { codeForm, deviceTools } from "./devices.js";
