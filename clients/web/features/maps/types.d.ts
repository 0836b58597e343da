// What the server says of a map, as docs/program/maps.md describes it, and what the page's parts pass each other.

/** In the pixels of the original picture. */
export type Point = [x: number, y: number];
export type Box = [left: number, top: number, right: number, bottom: number];
export type Wall = [x: number, y: number, x2: number, y2: number, kind: string];

export interface Grid {
  kind: string;
  size: number;
  x: number;
  y: number;
  step: number;
  unit: string;
}

export interface Region {
  ys: number[];
  rows: number[][];
}

export interface Heading {
  id: string;
  width: number;
  height: number;
  grid: Grid;
  blank: boolean;
  sight: number;
  revision: number;
}

export interface Token {
  id: string;
  x: number;
  y: number;
  name: string;
  size: number;
  character: string | null;
  seat: string | null;
  hidden: boolean;
  to: string[] | null;
}

export interface Mark {
  kind: "line" | "area" | "pin";
  points: Point[];
  colour: string;
  text: string;
  entry: string | null;
  seat: string | null;
  hidden: boolean;
}

/** All that a viewer knows of a map, but its picture and its tokens. */
export interface Plan extends Heading {
  lifted: Region;
  walls: Wall[];
  marks: Record<string, Mark>;
  /** Those that the viewer sees, by id. An exported file has them elsewhere. */
  tokens?: Record<string, unknown>;
  tile: number;
  levels: number;
}

/** Where one viewer's map comes from, at one moment: the server, or an exported file. */
export interface Source {
  plan(): Promise<Plan>;
  tile(level: number, column: number, row: number, signal: AbortSignal): Promise<Blob | undefined>;
}

/** A ping, a ruler or a held token: hers, or relayed from another seat. */
export interface Pointer {
  kind: string;
  x: number;
  y: number;
  seat?: string;
  token?: string;
  from?: Point;
}

/** What a tool shows of a stroke that is not sent yet. A `width` is in the map's pixels. */
export interface Sketch {
  points: Point[];
  closed?: boolean;
  width?: number;
}

/** What follows a pointer from the moment that it is pressed. */
export interface Drag {
  move(points: Point[]): void;
  drop(points: Point[]): void;
}

/** How a place was pointed at. */
export type Input = "mouse" | "touch" | "keyboard";

export interface ToolOf<Board> {
  name: string;
  /** The path of its icon, on a grid of 24. */
  icon: string;
  /** It is listed for a seat that is offered this command. */
  needs?: string;
  tap?(board: Board, point: Point, input: Input): unknown;
  /** Without a result, dragging pans the map. */
  grab?(board: Board, point: Point, input: Input): Drag | undefined;
  /** Draws under the map. */
  bar?(board: Board): unknown;
  /** Draws over the map. */
  cover?(board: Board): unknown;
}
