// What the page shows of an audit: progress, the report, changes and messages.

/** @import { Cleaned, Finding, Report } from "./types.js" */
import { changes } from "./changes.js";
import { byId, inOneLine, make, sentence } from "./dom.js";

const MOST_LISTED = 8;
const report = byId("report", HTMLElement);
const bar = byId("bar", HTMLProgressElement);

/** @type {Report["verdict"] | undefined} That of the report on show. */
let verdict;
let isOutdated = false;

/**
 * @param {string} text
 * @param {number} [share] How much is done, if that is known.
 */
export function showProgress(text, share) {
  const soFar = verdict && !isOutdated ? `${sentence(verdict)} so far. ` : "";
  byId("status", HTMLElement).replaceChildren(make("span", {}, soFar + text));
  bar.hidden = false;
  if (share === undefined) bar.removeAttribute("value");
  else bar.value = share;
  document.body.dataset.state = "busy";
}

export function showDone() {
  byId("status", HTMLElement).replaceChildren(verdict ? `Checked: ${verdict}.` : "");
  bar.hidden = true;
  document.body.dataset.state = "done";
  document.title = verdict ? `${sentence(verdict)} · deskcheck` : "deskcheck";
}

/** The report on show is of other files or settings. */
export function showOutdated() {
  isOutdated = true;
  report.ariaBusy = "true";
  byId("changes", HTMLElement).replaceChildren();
}

/**
 * @param {string} html From the engine, whose templates escape all that comes from a file.
 * @param {Report} [shown] The same as data; none where there is no report.
 */
export function showReport(html, shown) {
  // When only the pictures are new, the reader's filters, open lists and focus stay.
  const controls = () => [...report.querySelectorAll("input, select, details, summary, button")];
  const earlier = isOutdated ? [] : controls();
  const focused = earlier.indexOf(/** @type {Element} */ (document.activeElement));
  report.innerHTML = html;
  report.ariaBusy = "false";
  [verdict, isOutdated] = [shown?.verdict, false];
  const later = controls();
  if (later.length !== earlier.length) return;
  for (const [at, control] of later.entries()) {
    const old = /** @type {HTMLInputElement & HTMLDetailsElement} */ (earlier[at]);
    Object.assign(
      control,
      { checked: old.checked, open: old.open },
      control.tagName === "SELECT" && { value: old.value },
    );
    if (at === focused && control instanceof HTMLElement) control.focus({ preventScroll: true });
  }
  report.querySelector("form")?.dispatchEvent(new Event("change", { bubbles: true }));
}

/**
 * @param {string} heading
 * @param {string[]} lines
 */
function list(heading, lines) {
  const distinct = [...new Set(lines)];
  if (!distinct.length) return [];
  const more = distinct.length > MOST_LISTED ? [`and ${distinct.length - MOST_LISTED} more`] : [];
  const items = [...distinct.slice(0, MOST_LISTED), ...more].map((line) => make("li", {}, line));
  return [make("b", {}, heading), make("ul", {}, ...items)];
}

/** @param {Finding} finding */
function briefly({ message, evidence, source, subject, page }) {
  const LONGEST = 70;
  const quote = subject && !message.includes(subject) ? subject : source === "layout" ? "" : evidence;
  return inOneLine({ message, page, evidence: quote.length > LONGEST ? `${quote.slice(0, LONGEST)}…` : quote });
}

/**
 * @param {Report} before
 * @param {Report} now
 * @param {boolean} awaitsImages
 */
export function showChanges(before, now, awaitsImages) {
  const { fixed, added, kept } = changes(before, now, awaitsImages);
  const heading = `Since the last build: ${fixed.length} fixed, ${added.length} new, ${kept} still there`;
  const lists = [...list("New", added.map(briefly)), ...list("Fixed", fixed.map(briefly))];
  const className = `card notice ${added.length ? "warning" : "pass"}`;
  byId("changes", HTMLElement).replaceChildren(make("div", { className }, make("h2", {}, heading), ...lists));
}

/**
 * @param {string} name
 * @param {Cleaned} cleaned
 */
export function showCleaned(name, { removed, unproved, left }) {
  const toFix = left.filter(({ severity }) => severity !== "note").map(briefly);
  const card = make(
    "div",
    { className: `card notice ${toFix.length ? "warning" : "pass"}` },
    make("h2", {}, `Saved ${name}`),
    ...list(
      "Removed",
      removed.map(([kind, count]) => `${sentence(kind)} (${count})`),
    ),
    removed.length ? "" : make("p", {}, "There was nothing to remove."),
    ...list("Left as they are, since no clean copy could be shown to work the same", unproved),
    ...list("Still in it, for you to fix", toFix),
  );
  byId("messages", HTMLElement).replaceChildren(card);
  card.scrollIntoView({ block: "nearest" });
}

/** @param {string} text */
export function showMessage(text) {
  byId("messages", HTMLElement).append(make("p", { className: "card notice" }, text));
}

/** @param {string} text */
export function showProblem(text) {
  const card = make("p", { className: "card notice error" }, text);
  byId("problems", HTMLElement).append(card);
  card.scrollIntoView({ block: "nearest" });
}

export function clearMessages() {
  for (const id of ["problems", "messages"]) byId(id, HTMLElement).replaceChildren();
}
