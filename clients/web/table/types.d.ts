// Every type that the code which draws a table needs, in one import.
export type * from "../types.js";
export type { Feature, Presenter, Table } from "./table.js";
