// The data that recording.rs writes.

export type Direction = "north" | "east" | "south" | "west";

/** Numbers named `name`, `value` and `text` are indices into `texts`. */
export type Entry =
  | [kind: "line", scope: number, line: number]
  | [kind: "end", scope: number | null]
  | [kind: "variable", name: number, value: number | null]
  | [kind: "global", name: number, value: number | null]
  | [kind: "printed", text: number]
  | [kind: "typed", text: number]
  | [kind: "answer", question: string, text: number]
  | [kind: "grid", side: number, runs: Run[]]
  | [kind: "scene", scene: Scene]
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
export type Run = [length: number, ground: string, sprite: string | null, bucket: number, paint: string | null];

/** One moment in full. */
export interface Scene {
  side: number;
  runs: Run[];
  painters: PainterEntry[];
  showsBuckets: boolean;
}

export interface SourceFile {
  name: string;
  text: string;
}

export interface Place {
  file: number;
  line: number;
}

/** Lines count from 1, and columns from 0. */
export interface Label {
  file: string;
  start: [line: number, column: number];
  end: [line: number, column: number];
  text: string;
}

/** The first label is the place of the mistake. */
export interface Problem {
  isError: boolean;
  title: string;
  message: string;
  labels: Label[];
  notes: string[];
  help: string | null;
}

export interface Art {
  sprites: { name: string; shapes: { path: string; color: string | null; stroke: number | null }[] }[];
  painters: string[];
  bucket: string;
  ink: string;
  maxDetailedSide: number;
}

export interface Recording {
  files: SourceFile[];
  scopes: { file: number; name: string }[];
  texts: string[];
  entries: Entry[];
  cutNotice: string | null;
  error: Problem | null;
  warnings: Problem[];
  art: Art;
}
