// The shapes of docs/program/reports.md, and the source that the player reads: a server or a file.
import type { Roster } from "../../proofs/roster.js";
import type { Entry, Feature, Presenter, Seat, Table, Values, View } from "../../table/types.js";

export interface Evening {
  number: number;
  first: number;
  last: number;
  started: number;
  ended: number;
  title: string;
  summary: string;
}

export interface Bookmark {
  id: number;
  seq: number;
  name: string;
  by: string;
}

export interface Outline {
  evenings: Evening[];
  bookmarks: Bookmark[];
}

export interface Frame {
  /** The seq of its last event. */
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
  /** The presenters of the game, then of each add-on. */
  presenters: Presenter[];
  features: Feature[];
  /** The seat whose hand is shown. It has no id when the replay is from another point of view. */
  seat: Seat;
  /** The keys that rolls are checked against. */
  roster(): Roster;
  /** The frames that hold a range of events, and perhaps more. */
  frames(range: Pick<Evening, "first" | "last">): AsyncIterable<{ events: Values[]; sections: Values }[]>;
  live?: Table;
}

export interface Recap {
  after: number;
  partial: boolean;
  messages: number;
  rolls: number;
  happened: RecapLine[];
  to_me: RecapLine[];
  mine: RecapLine[];
  stress: string[];
  left_out_by_kind: Record<string, number>;
}

export type RecapLine = Pick<Entry, "seq" | "at"> & { type: string; first: boolean; text: string; note: string };
