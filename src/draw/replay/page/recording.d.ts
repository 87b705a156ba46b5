// The data that recording.rs writes into the page.

export type Direction = "north" | "east" | "south" | "west";

/** Numbers named `name`, `value` and `text` are indices into `texts`. */
export type Entry =
  | [kind: "line", scope: number, line: number]
  | [kind: "variable", name: number, value: number | null]
  | [kind: "printed", text: number]
  | [kind: "typed", text: number]
  | [kind: "answer", question: string, text: number]
  | [kind: "grid", side: number, runs: Run[]]
  | PainterEntry;

/** `paint` is null if it never runs out, and `key` is null for a change that sent no signal. */
export type PainterEntry = [
  kind: "painter",
  number: number,
  x: number,
  y: number,
  direction: Direction,
  paint: number | null,
  key: string | null,
  detail: string | boolean | null,
];

/** Equal squares in a row. */
export type Run = [length: number, ground: string, sprite: string | null, bucket: number];

export interface Place {
  file: number;
  line: number;
}

export interface Failure {
  title: string;
  message: string;
  help: string | null;
  place: Place | null;
}

export interface Art {
  sprites: { name: string; shapes: { path: string; color: string | null; stroke: number | null }[] }[];
  painters: string[];
  bucket: string;
  ink: string;
  maxDetailedSide: number;
}

export interface Recording {
  files: { name: string; text: string }[];
  scopes: { file: number; name: string }[];
  texts: string[];
  entries: Entry[];
  isCut: boolean;
  error: Failure | null;
  art: Art;
}
