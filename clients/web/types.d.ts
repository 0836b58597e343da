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
  cautions?: { code: string; message: string; when: Record<string, unknown[]> }[];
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
  strikes?: { undo: number[]; redo: number[] };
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
  /** On a game command's first event. */
  cause?: { command: string };
  sides?: (number | string)[];
  opening?: Values;
  /** On a signed command's first event: the bytes of its request. */
  request?: Uint8Array;
  wire?: Values;
  /** On a reveal: the roll that it shows, which no longer has an audience. */
  revealed?: Entry;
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
  /** The defaults of the offer's fields, which the server may fill in. */
  defaults?: Values;
  sealed?: Sealed;
  /** The player for whose next visit a GM leaves this roll. */
  witness?: string;
}

/** A request to roll, as it is stored: complete but for its signature. */
export interface Sealed {
  lane: string;
  request: Uint8Array;
  plan?: Uint8Array;
  signed: { key: Uint8Array; seen: number; head: Uint8Array; roster: Uint8Array; asked: Uint8Array; again: boolean };
}

export interface Refusal {
  code: string;
  message: string;
  sides?: number | string;
}

/** By event type, or its prefix before the dot: the only die that it may roll. `null` allows any. */
export type DieSizes = Record<string, number | string | null>;

/** What a game shows on the map, in the map's pixels. */
export interface MapHints {
  places?: [number, number][];
  areas?: ({ x: number; y: number; cells: number; size?: number } | { points: [number, number][] })[];
  note?: unknown;
}

/** How a game or an add-on is drawn: see each member in docs/program/page.md. `Table` is a parameter so that this file imports nothing. */
export interface PresenterOf<Table> {
  /** Copied from the module's export of that name. */
  dieSizes?: DieSizes;
  /** Set by the loader: the game has a module that did not load, so its die sizes are unknown. */
  isUnloaded?: boolean;
  usualCamp?: "enemy" | "ally" | "bystander";
  handles?: string[];
  staleAims?: string[];
  toldDice?: string[];
  /** For the line that bears a roll's mark: false if it names other faces or pieces than its command's earlier events hold. */
  tellsTruly?(line: Entry, earlier: Entry[]): boolean;
  lineStyles?: Record<string, "chapter" | "tale" | "roll" | "aside" | "plain">;
  startsOpen?(table: Table, offer: Offer): boolean;
  hasFinished?(table: Table, character: string): boolean;
  hidesField?(offer: Offer, field: string, args: Values): boolean;
  optionNote?(table: Table, offer: Offer, field: string, option: string, args: Values): unknown;
  lineValue?(entry: Entry, name: string): unknown;
  situation?(table: Table): unknown;
  belowOffers?(table: Table): unknown;
  gauge?(table: Table, character: Character): { name: string; value: number; max: number } | undefined;
  status?(table: Table, character: Character): unknown;
  onMap?(table: Table, token: Values | undefined, to: [number, number] | undefined): MapHints | undefined;
  overview?(table: Table): unknown;
  sheet?(table: Table, character: Character): unknown;
  stakes?(table: Table, offer: Offer, args: Values): unknown;
}

/** A part of the page that every table has. It can draw wherever a presenter can, and in these places. */
export interface FeatureOf<Table> extends PresenterOf<Table> {
  header?(table: Table): unknown;
  /** Above every panel. */
  banner?(table: Table): unknown;
  /** A panel with the id `map`, which takes the centre of a wide screen. */
  centre?(table: Table): unknown;
  aboveChronicle?(table: Table): unknown;
  /** At the end of a chronicle line. */
  afterLine?(table: Table, entry: Entry): unknown;
  /** Uploads a file with a command that takes a picture. It rejects with a message to show. */
  sendPicture?(table: Table, command: string, args: Values, file: File): Promise<void>;
  besideInvite?(table: Table, link: string): unknown;
  /** Among the GM's buttons for one seat. */
  seatTools?(table: Table, seat: Seat): unknown;
  /** Awaited before this device forgets the seat. */
  leaving?(table: Table): unknown;
  /** In the card of her own seat. */
  ownSeat?(table: Table): unknown;
  /** In place of a character's initial. */
  portrait?(table: Table, character: Character): unknown;
  /** The company's picture, wherever the game puts it. */
  emblem?(table: Table): unknown;
  /** Whether the tab of this panel is highlighted. */
  needsAttention?(table: Table, panel: string): boolean;
  /** A card in the panel of that name. */
  cards?: Partial<Record<"table" | "binder" | "archives", (table: Table) => unknown>>;
  /** A screen that replaces the table when the address asks for it, and undefined otherwise. */
  screen?(table: Table, address: URLSearchParams): unknown;
  /** Called once on the home page; its result draws a card there. */
  home?(draw: () => void): (() => unknown) | undefined;
  /** On the home page, beside one of this browser's seats. */
  seatNews?(seat: Admission, draw: () => void): unknown;
}
