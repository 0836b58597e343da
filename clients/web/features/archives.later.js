// The part of the page that looks back: replays, rolls' files, exports, checks and copies.
import "./transfer/transfer.css";

export { screen as disputeScreen } from "./disputes/screens.js";
export { compareReceipts } from "./proofs/compare.js";
export { eveningsCard } from "./replay/card.js";
export { replayScreen } from "./replay/online.js";
export { forkScreen, importForm, importResult } from "./transfer/copy.js";
export { exportCard } from "./transfer/export.js";
export { isArchive, verify, verifyCard } from "./transfer/verify.js";
