// A chair's decisions: kept in the browser, and exchanged as CSV.

/**
 * @typedef {"reject" | "fix" | "dismiss"} Choice
 * @typedef {object} Decision
 * @property {Choice | ""} choice
 * @property {string} comment
 * @property {string} version The files that it was made on.
 * @property {string} [other] What a co-chair decided instead.
 */

/** @type {Record<Choice, string>} */
export const CHOICES = { reject: "reject", fix: "ask to fix", dismiss: "dismiss" };
const CSV_COLUMNS = [
  "id",
  "title",
  "emails",
  "tier",
  "why",
  "decision",
  "comment",
  "stale",
  "version",
  "rule",
  "evidence",
];
/** In the id column, it marks a finding that is dismissed in every paper. */
export const EVERY_PAPER = "*";

export class Decisions {
  /** @type {Map<string, Decision>} */
  byId = new Map();
  /** @type {Set<string>} Each is a rule and, after a line break, the evidence; none for the whole rule. */
  dismissed = new Set();
  isSaved = true;
  #key = `deskcheck:${location.pathname}`;

  load() {
    try {
      const stored = JSON.parse(localStorage.getItem(this.#key) ?? "{}");
      this.byId = new Map(stored.byId);
      this.dismissed = new Set(stored.dismissed);
    } catch {
      this.isSaved = false;
    }
  }

  save() {
    try {
      localStorage.setItem(this.#key, JSON.stringify({ byId: [...this.byId], dismissed: [...this.dismissed] }));
      this.isSaved = true;
    } catch {
      this.isSaved = false;
    }
  }

  /** @param {{rule: string, evidence: string}} reason */
  dismisses({ rule, evidence }) {
    return this.dismissed.has(`${rule}\n`) || this.dismissed.has(`${rule}\n${evidence}`);
  }

  /**
   * A co-chair's decision never overwrites one's own: it is shown beside it.
   * @param {Record<string, string>[]} rows
   * @returns {{taken: number, conflicts: number}}
   */
  takeIn(rows) {
    const unknown = rows.find((row) => row.decision && !choiceNamed(row.decision));
    if (unknown) throw new Error(`“${unknown.decision}” for ${unknown.id} is not reject, ask to fix or dismiss`);
    const counts = { taken: 0, conflicts: 0 };
    for (const { id = "", decision = "", comment = "", version = "", rule = "", evidence = "" } of rows) {
      const choice = choiceNamed(decision) ?? "";
      if (!id || !(choice || comment)) continue;
      counts.taken += 1;
      const own = this.byId.get(id);
      if (id === EVERY_PAPER) {
        this.dismissed.add(`${rule}\n${evidence}`);
      } else if (!own?.choice) {
        const comments = new Set([own?.comment, comment].filter(Boolean));
        this.byId.set(id, { choice, comment: [...comments].join(" / "), version: version.replace(/^v/, "") });
      } else if (own.choice !== choice || own.comment !== comment) {
        own.other = [decision, comment].filter(Boolean).join(": ");
        counts.conflicts += Number(Boolean(choice) && own.choice !== choice);
      }
    }
    this.save();
    return counts;
  }
}

/** @param {string} name */
function choiceNamed(name) {
  const choices = /** @type {Choice[]} */ (Object.keys(CHOICES));
  return choices.find((choice) => [choice, CHOICES[choice]].includes(name.trim().toLowerCase()));
}

/** The CSV that chairs exchange. */
export class DecisionsFile {
  #formula;
  #guardedFormula;

  /** @param {string} formulaStarts A spreadsheet would run a cell that starts with one of these. */
  constructor(formulaStarts) {
    const start = `(\\s*[${formulaStarts.replace("-", "\\-")}])`;
    this.#formula = new RegExp(`(^|[;\\n])${start}`, "g");
    this.#guardedFormula = new RegExp(`(^|[;\\n])'${start}`, "g");
  }

  /** @param {Record<string, string>[]} rows */
  write(rows) {
    const cell = (/** @type {string} */ text) => `"${text.replace(this.#formula, "$1'$2").replaceAll('"', '""')}"`;
    const lines = [CSV_COLUMNS, ...rows.map((row) => CSV_COLUMNS.map((column) => row[column] ?? ""))];
    return `\ufeff${lines.map((line) => line.map(cell).join(",")).join("\r\n")}\r\n`;
  }

  /**
   * Reads what was written, after a spreadsheet has saved it in its own way.
   * @param {string} text
   * @returns {Record<string, string>[]}
   */
  read(text) {
    const unguarded = (/** @type {string} */ cell) => cell.replace(this.#guardedFormula, "$1$2").trim();
    for (const separator of [",", ";", "\t"]) {
      const lines = splitCsv(text.replace(/^\ufeff/, ""), separator);
      const names = lines.map((line) => line.map((name) => name.trim().toLowerCase()));
      const start = names.findIndex((line) => line.includes("id") && line.includes("decision"));
      const header = names[start];
      if (!header) continue;
      return lines
        .slice(start + 1)
        .map((line) => Object.fromEntries(header.map((name, at) => [name, unguarded(line[at] ?? "")])));
    }
    throw new Error("it has no header with the columns “id” and “decision”");
  }
}

/**
 * @param {string} text
 * @param {string} separator
 */
function splitCsv(text, separator) {
  const cells = new RegExp(`(?:"((?:[^"]|"")*)"|([^${separator}\\r\\n]*))(${separator}|\\r\\n?|\\n|$)`, "g");
  /** @type {string[][]} */
  const lines = [[]];
  for (const [, quoted, bare, end] of text.matchAll(cells)) {
    lines.at(-1)?.push(quoted?.replaceAll('""', '"') ?? bare ?? "");
    if (end !== separator) lines.push([]);
  }
  return lines;
}
