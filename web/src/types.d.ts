// What the page and its worker say to each other.

export type Role =
  | "paper"
  | "appendix"
  | "supplement"
  | "reviewed"
  | "reviewed-appendix"
  | "source"
  | "catalogue"
  | "profile"
  | "promises";

export type Genre = "paper" | "appendix" | "paperwork" | "unclear";

export interface Input {
  id: number;
  file: File;
  role: Role;
}

export interface Waiver {
  rule: string;
  evidence?: string;
  file?: string;
  reason: string;
}

/** A `deskcheck.toml`. Keys that the page has no field for are kept. */
export interface Settings {
  venue?: string;
  stage?: string;
  track?: string;
  ocr?: string;
  waiver?: Waiver[];
  [key: string]: unknown;
}

export interface Venue {
  id: string;
  name: string;
  tracks: string[];
}

export interface Finding {
  rule: string;
  severity: "error" | "warning" | "note";
  source: string;
  subject: string | null;
  evidence: string;
  message: string;
  page: number | null;
}

/** The fields of docs/json.md that the page reads. */
export interface Report {
  verdict: "pass" | "fail" | "incomplete";
  venue: string | null;
  question?: string;
}

export interface Job {
  inputs: Input[];
  settings: Settings;
}

export interface Checked {
  report: Report;
  html: string;
  hasPutOff: boolean;
  baseline: string;
}

export type Part = "paper" | "appendix" | "supplement" | "paperwork" | "other-paper";

export interface Cleaned {
  bytes: Uint8Array<ArrayBuffer>;
  removed: [string, number][];
  unproved: string[];
  left: Finding[];
  unread: { file: string; what: string; page: number | null }[];
}

export interface Calls {
  venues(): Venue[];
  isArchive(file: File): boolean;
  isSource(file: File): boolean;
  openCatalogues(inputs: Input[]): void;
  genre(file: File): Genre;
  sort(pdfs: { name: string; genre: Genre }[]): Part[];
  readToml(name: string, text: string): { role: "profile" | "promises" } | { role: "settings"; values: Settings };
  writeSettings(settings: Settings): string;
  /** With `postpones`, images are left for later. `since` is the baseline of the build before. */
  check(job: Job, postpones: boolean, since: string | undefined): Checked;
  /** The latest report, with its pages. */
  draw(): string;
  /** The pictures whose text the latest audit asked for. */
  strips(): Uint8Array<ArrayBuffer>[];
  learn(strip: Uint8Array, text: string | undefined): void;
  write(job: Job, format: string): string;
  scrub(job: Job, file: File, copy: string): Cleaned;
}

export interface Request {
  name: keyof Calls;
  values: unknown[];
}

/** `crashed`: the engine stopped in the middle of its work, and cannot be used again. */
export type Answer = { value: unknown } | { refused: string } | { crashed: true };
