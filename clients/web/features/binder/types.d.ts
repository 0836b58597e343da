// What the binder's routes answer, as docs/program/commands.md describes it.
import type { Field, Values } from "../../types.js";

export interface Row {
  id: string;
  kind: string;
  title: string;
  folder: string;
  revision: number;
  writable?: boolean;
  own?: boolean;
  playable?: boolean;
  removed?: boolean;
  everyone?: boolean;
  to?: string[];
}

export interface Prepared {
  command: string;
  args: Values;
}

export interface Content {
  kind: string;
  title: string;
  text: string;
  pictures: Record<string, number>;
  play: Prepared[];
}

export interface Page extends Row, Content {
  /** By the target of each link, the entry that it leads to. */
  links: Record<string, string>;
  /** For a random table. */
  table?: { die?: string; rows?: { low: number; high: number; text: string }[]; problem?: string };
}

export interface Listing {
  head: number;
  entries: Row[];
  kinds: string[];
  preparable: { command: string; kinds: string[]; fields: Field[] }[];
}

/** An entry as it is being written. */
export interface Draft extends Content {
  folder: string;
  own?: boolean;
  /** For an existing entry: the version that she began from, and its folder then. */
  base?: { revision: number; folder: string };
  /** The id under which it was last sent, until it changes. */
  sent?: string;
}
