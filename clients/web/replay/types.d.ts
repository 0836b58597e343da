// What docs/play/replay.md describes, and what the player asks of a server or of a file.
import type { Table } from "../table.js";
import type { Entry, Presenter, Seat, Values, View } from "../types.js";

export interface Evening {
  number: number;
  first: number;
  last: number;
  started: number;
  ended: number;
}

export interface Bookmark {
  id: number;
  seq: number;
  name: string;
  by: string;
}

export interface Outline {
  head: number;
  evenings: Evening[];
  bookmarks: Bookmark[];
}

export interface Frame {
  /** That of its last event. */
  seq: number;
  at: number;
  view: View;
  /** How many of the evening's entries there are, its own included. */
  count: number;
  /** The line of its roll, if it has one. */
  roll?: string;
}

export interface Source {
  name: string;
  evenings: Evening[];
  bookmarks: Bookmark[];
  /** Those of the game, then of each add-on. */
  presenters: Presenter[];
  /** The seat whose hand is shown. It has no id where the replay is through another's eyes. */
  seat: Seat;
  frames(evening: Evening): AsyncIterable<{ events: Values[]; sections: Values }[]>;
  live?: Table;
}

export interface Recap {
  after: number;
  head: number;
  partial: boolean;
  messages: number;
  rolls: number;
  happened: RecapLine[];
  to_me: RecapLine[];
  mine: RecapLine[];
  stress: string[];
  left_out: number;
}

export type RecapLine = Pick<Entry, "seq" | "at"> & { text: string };
