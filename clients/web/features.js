// What every table has beside its game. Each keeps to a folder, and loads its larger parts on demand.
import { feature as comfort } from "./comfort/index.js";
import { feature as disputes } from "./disputes/index.js";
import { feature as gm } from "./gm/index.js";
import { feature as moving } from "./moving/index.js";
import { feature as pictures } from "./pictures/index.js";
import { feature as proofs } from "./proofs/index.js";
import { feature as replay } from "./replay/index.js";

export const FEATURES = [proofs, replay, disputes, moving, gm, comfort, pictures];
