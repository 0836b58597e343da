// The features: what every table has besides its game. main.js hands this list to the screens.
import { feature as binder } from "./features/binder/index.js";
import { feature as builder } from "./features/builder/index.js";
import { feature as disputes } from "./features/disputes/index.js";
import { feature as gm } from "./features/gm/index.js";
import { feature as maps } from "./features/maps/index.js";
import { feature as memory } from "./features/memory/index.js";
import { feature as pictures } from "./features/pictures/index.js";
import { feature as proofs } from "./features/proofs/index.js";
import { feature as proposals } from "./features/proposals/index.js";
import { feature as replay } from "./features/replay/index.js";
import { feature as seats } from "./features/seats/index.js";
import { feature as sending } from "./features/sending/index.js";
import { feature as tools } from "./features/tools/index.js";
import { feature as transfer } from "./features/transfer/index.js";
import { feature as waiting } from "./features/waiting/index.js";

export const FEATURES = [seats, memory, replay, proofs, disputes, transfer, gm, waiting, proposals, pictures, binder, tools, sending, maps, builder];
