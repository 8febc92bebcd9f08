// The CSV files that chairs exchange.

export class Sheet {
  #formula;
  #guardedFormula;

  /** @param {string} formulaStarts A spreadsheet would run a cell that starts with one of these. */
  constructor(formulaStarts) {
    const start = `(\\s*[${formulaStarts.replace("-", "\\-")}])`;
    this.#formula = new RegExp(`(^|[;\\n])${start}`, "g");
    this.#guardedFormula = new RegExp(`(^|[;\\n])'${start}`, "g");
  }

  /**
   * @param {string[]} columns
   * @param {Record<string, string>[]} rows
   */
  write(columns, rows) {
    const cell = (/** @type {string} */ text) => `"${text.replace(this.#formula, "$1'$2").replaceAll('"', '""')}"`;
    const lines = [columns, ...rows.map((row) => columns.map((column) => row[column] ?? ""))];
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
