// The handle on archives.later.js, which several features share.
import { Later } from "../lib/later.js";

/** @type {Later<typeof import("./archives.later.js")>} */
export const archives = new Later("archives");
