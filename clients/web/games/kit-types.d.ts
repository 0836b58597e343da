// The types of a game's page module, which ours import as "tablee".
export type * from "../table/types.js";
export type Kit = typeof import("./kit.js");
