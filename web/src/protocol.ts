// The messages that src/web/mod.rs answers.

import type { Art, Problem, Recording, Scene } from "../../src/draw/replay/player/recording.js";

export type { Art, Label, Problem, Recording, Scene, SourceFile } from "../../src/draw/replay/player/recording.js";

/** `bytes`, in base64, are the file if they are there. A file that is not text has only those. */
export interface Carried {
  path: string;
  text?: string;
  bytes?: string;
}

export interface Work {
  name: string;
  files: Carried[];
}

/** The one in the solution's folder, or the one at the top. */
export type Program = "solution" | "main";

export interface Method {
  name: string;
  parameters: string;
  example: string;
}

export interface Vocabulary {
  painter: Method;
  methods: Method[];
}

export interface Trial {
  work: Work;
  program: Program;
  grid: string | null;
  seed: number;
  takesLessonInput: boolean;
  typed: string | null;
  wants: "recording" | "scene" | "stdout";
  entry?: string;
}

export interface Outcome {
  recording: Recording | null;
  scene: Scene | null;
  stdout: string | null;
  error: Problem | null;
  awaitsInput: boolean;
}

export interface Check {
  name: string;
  passes: boolean;
  isHidden: boolean;
  score: number;
  points: number;
  message: string;
  detail: string;
  pictures: { expected: Scene | null; actual: Scene; marked: [number, number][] } | null;
}

export interface Checked {
  marks: { score: number; points: number; checks: Check[] } | null;
  notes: Problem[];
}

export interface Finding {
  message: string;
  file: string | null;
  line: number | null;
}

/** A wrong program that gets full marks. */
export interface Hole extends Finding {
  diff: string;
  fix: { kind: string; message: string; text: string };
}

export interface Audit {
  solution: "passes" | "fails" | "missing";
  summary: string;
  holes: Hole[];
  warnings: (Finding & { help: string | null; text: string | null })[];
  grids: { file: Carried; scene: Scene }[];
}

/** All that a student's page holds of a lesson. */
export interface Handout {
  work: Work;
  /** The files that are not the student's to change. */
  fixed: string[];
  instructions: string | null;
  goals: [grid: string | null, scene: Scene][];
  /** What the library needs in order to check work. */
  key: string;
}

export interface Reports {
  page: string;
  /** These three are files, in base64. */
  csv: string;
  gradebook: string | null;
  feedback: string;
  notes: Problem[];
}

/** Each job's request and answer. */
export interface Jobs {
  start: [object, Vocabulary & { art: Art }];
  open: [{ files: Carried[] }, Work & { notes: Problem[] }];
  zip: [{ files: Carried[] }, string];
  survey: [{ work: Work }, { grids: string[] | null; solutionFolder: string | null }];
  lint: [{ files: Carried[] }, Problem[]];
  run: [Trial, Outcome];
  draw: [{ files: Carried[]; side: number | null; squares: [x: number, y: number, cell: string][] }, string];
  check: [{ work: Work; program: Program }, Checked];
  checkHandedOut: [{ files: Carried[]; key: string }, Checked];
  audit: [{ work: Work }, Audit];
  handOut: [{ work: Work }, { handout: Handout; contents: string[]; notes: Problem[] }];
  columns: [{ files: Carried[] }, string[]];
  grade: [{ work: Work; download: Carried[]; gradebook: Carried[]; column: string | null; overwrites: boolean }, Reports];
}

/** Each request is JSON, and waits for the library. The `core` is gzipped and in base64, here and for the joiner. */
export type ToWorker = { core: string } | { whole: WebAssembly.Module } | { request: string };

export type FromWorker = { progress: [done: number, total: number] } | { response: string } | { needsWhole: true } | { failure: string };

export type ToJoiner = { core: string; patch: string };

export type FromJoiner = { whole: WebAssembly.Module } | { failure: string };
