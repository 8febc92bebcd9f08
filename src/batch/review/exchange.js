// Decisions out to a co-chair and in from one, and the mail merge.

/** @import { Act } from "./decisions.js" */
import { download, inOneLine } from "../../report/html/dom.js";
import { choiceOn, decisions, given, isStale, papers, say, standing, TIERS, tierOf } from "./batch.js";
import { CHOICES, choiceNamed } from "./decisions.js";
import { noteFor } from "./note.js";
import { Sheet } from "./sheet.js";

const DECISION_COLUMNS = "id title emails tier why decision comment stale version rule evidence kind by at".split(" ");
/** In the id column, it marks a finding that is dismissed in every paper. */
const EVERY_PAPER = "*";

const sheet = new Sheet(given.formulaStarts);

/** Every chair's, each on a row of its own. A letter keeps a spreadsheet from reading a hash or a time as a number. */
export function exportDecisions() {
  const known = new Map(papers.map((paper) => [paper.id, paper]));
  const decided = [...decisions.byId.keys()].flatMap((id) => {
    const paper = known.get(id);
    const about = paper && {
      title: paper.title,
      emails: paper.emails,
      tier: TIERS[tierOf(paper)],
      why: standing(paper).map(inOneLine).join("\n"),
      stale: isStale(paper) ? "yes" : "",
    };
    return decisions.on(id).map(({ by, at, choice, comment, version }) => {
      return { id, ...about, decision: choice && CHOICES[choice], comment, version: `v${version}`, by, at: `t${at}` };
    });
  });
  const dismissed = [...decisions.dismissals].map(([key, { by, at, restores }]) => {
    const [rule = "", evidence = "", kind = ""] = key.split("\n");
    return { id: EVERY_PAPER, decision: restores ? "" : CHOICES.dismiss, rule, evidence, kind, by, at: `t${at}` };
  });
  download("decisions.csv", sheet.write(DECISION_COLUMNS, [...decided, ...dismissed]));
}

export function exportNotes() {
  const rows = papers.flatMap((paper) => {
    const [note, choice] = [noteFor(paper), choiceOn(paper)];
    const { id, title, emails } = paper;
    return note && choice && !decisions.isContested(id) && !isStale(paper)
      ? [{ id, title, emails, decision: CHOICES[choice], note }]
      : [];
  });
  const held = papers.filter(noteFor).length - rows.length;
  say(`${rows.length} notes saved${held ? `; ${held} held back, since chairs disagree or the file has changed` : ""}.`);
  download("mail.csv", sheet.write(["id", "title", "emails", "decision", "note"], rows));
}

/**
 * A row that does not say whose it is, as one of the first release or one typed by hand, is the file's.
 * @param {Record<string, string>} row
 * @param {File} file
 * @returns {Act[]}
 */
function actsOf(
  { id = "", decision = "", comment = "", version = "", rule = "", evidence = "", kind = "", by, at },
  file,
) {
  /** @type {Act["choice"]} */
  const choice = choiceNamed(decision) ?? "";
  if (decision && !choice) throw new Error(`“${decision}” for ${id} is not reject, ask to fix or dismiss`);
  if (!id || !(choice || comment || at)) return [];
  const seen = Date.now();
  const author = by || `${file.name} of ${new Date(file.lastModified).toLocaleString()}`;
  const origin = { by: author, at: Number(at?.slice(1)) || (at ? 0 : seen), seen, isImported: true };
  /** @type {Partial<Act>} */
  const content =
    id === EVERY_PAPER
      ? { dismissal: [rule, evidence, ...(kind ? [kind] : [])].join("\n"), restores: !choice }
      : { id, choice, comment, version: version.replace(/^v/, "") };
  // One's own rows come back in a co-chair's export.
  const own =
    id === EVERY_PAPER ? decisions.dismissals.get(content.dismissal ?? "") : decisions.byId.get(id)?.get(author);
  const isKnown = author === decisions.me && own && own.at >= origin.at;
  return isKnown ? [] : [{ ...origin, ...content, key: JSON.stringify([author, at, content]) }];
}

/** @param {File} file */
export async function importDecisions(file) {
  try {
    const text = new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer());
    const acts = sheet.read(text).flatMap((row) => actsOf(row, file));
    decisions.add(acts);
    const conflicts = new Set(acts.flatMap(({ id }) => (id && decisions.isContested(id) ? [id] : []))).size;
    say(
      `${file.name}: ${acts.length} read${conflicts ? `; ${conflicts} differ from yours, and stand beside them` : ""}.`,
    );
  } catch (error) {
    const cause = error instanceof TypeError ? "it is not saved as CSV in UTF-8" : /** @type {Error} */ (error).message;
    say(`${file.name} was not imported: ${cause}.`);
  }
}
