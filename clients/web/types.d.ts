// The shapes that the server sends, as docs/program/protocol.md describes them.

export type Values = Record<string, any>;

export interface Admission {
  campaign: string;
  seat: string;
  token: string;
}

export interface KeptSeat extends Admission {
  title: string;
  name: string;
}

export interface Seat {
  id: string;
  name: string;
  role: "gm" | "player" | "spectator";
  removed: boolean;
  bot: boolean;
}

export interface Character {
  id: string;
  name: string;
  seat: string | null;
  retired: boolean;
  stress: number;
}

export interface Field {
  kind: "text" | "number" | "flag" | "choice" | "choices" | "order" | "rows";
  name: string;
  default?: any;
  optional?: boolean;
  examples?: any[];
  max_length?: number;
  lines?: boolean;
  least?: number;
  most?: number;
  other?: boolean;
  options?: { value: string; label: string | null }[];
  fields?: Field[];
}

export interface Offer {
  command: string;
  place: string;
  args: Values;
  subject?: string;
  override?: boolean;
  blocked?: { code: string; message: string };
  fields?: Field[];
  stakes?: Values;
  stakes_hash?: Uint8Array;
  rank?: "lead" | "minor";
  odds?: { by: Record<string, any[]>; table: Record<string, [number, number]>[] };
}

export interface View {
  table: { campaign: string; name: string; game: string; addons: string[]; seats: Seat[] };
  sitting: { evening: number; running: boolean; away: string[]; options: Values; scene: { title: string; text: string } | null; apart: Record<string, string> };
  characters: Character[];
  turns: { turn: number; round: number; order: string[]; active: string[]; played: string[] };
  checks: { id: string; characters: string[]; open: boolean; waiting: string[] }[];
  vote: { question: string; answers: string[]; hands: Record<string, string>; tied: string[] } | null;
  counters: { id: string; name: string; value: number }[];
  offers: Offer[];
  invite?: string;
  undo?: { seq: number | null };
  [section: string]: any;
}

export interface Mark {
  lane: string;
  spent: Uint8Array;
  nonce_hash: Uint8Array;
  next?: Uint8Array;
  witnesses?: { commitment: Uint8Array; [key: string]: any }[];
  [key: string]: any;
}

/** An event as this seat sees it. A hidden one has no type. */
export interface Entry {
  seq: number;
  at: number;
  mark?: Mark;
  type?: string;
  data?: Values;
  by?: string;
  to?: string[];
  step?: number;
  override?: string;
  sides?: (number | string)[];
  wire?: Values;
}

export interface Pending {
  id: string;
  command: string;
  args: Values;
  queuedAt: number;
  rolls: boolean;
  form?: string;
  stakes?: Uint8Array;
  nonce?: Uint8Array;
  commitment?: Uint8Array;
  faces?: number[];
}

export interface Refusal {
  code: string;
  message: string;
  sides?: number | string;
}

/** How a game or an add-on shows itself. Whatever it leaves out gets the generic page. */
export interface Presenter {
  /** The commands of play that `situation` has its own controls for. */
  handles?: string[];
  /** Whether this offer's form is unfolded when nothing more pressing is. */
  isReady?(table: import("./table.js").Table, offer: Offer): boolean;
  /** Whether a field can be left out of its form, given the other answers. */
  isMoot?(offer: Offer, field: string, args: Values): boolean;
  /** What to show beside one option of a choice, such as its score. */
  optionNote?(table: import("./table.js").Table, offer: Offer, field: string, option: string, args: Values): unknown;
  /** Its own drawing of one value in a chronicle line, such as a card. */
  piece?(entry: Entry, name: string): unknown;
  /** In place of a character's initial. */
  portrait?(table: import("./table.js").Table, character: Character): unknown;
  situation?(table: import("./table.js").Table): unknown;
  overview?(table: import("./table.js").Table): unknown;
  sheet?(table: import("./table.js").Table, character: Character): unknown;
  stakes?(table: import("./table.js").Table, offer: Offer, args: Values): unknown;
}

type Table = import("./table.js").Table;

/** A part of the page that every table has. It also draws wherever a presenter can. */
export interface Feature extends Presenter {
  /** Above every panel. */
  banner?(table: Table): unknown;
  /** At the end of a chronicle line. */
  afterLine?(table: Table, entry: Entry): unknown;
  /** A card in the panel of that name. */
  cards?: Partial<Record<"table" | "archives", (table: Table) => unknown>>;
  /** A page that takes the table's place when the address asks for it, and undefined otherwise. */
  screen?(table: Table, address: URLSearchParams): unknown;
  /** Called once on the home page; its result draws a card there. */
  home?(draw: () => void): Promise<() => unknown>;
}
