// What the page shows of an audit: progress, the report, changes and messages.

/** @import { Cleaned, Finding, Report } from "./types.js" */
import { byId, inOneLine, make, sentence } from "./dom.js";

const MOST_LISTED = 8;
const report = byId("report", HTMLElement);
const bar = byId("bar", HTMLProgressElement);

/** @type {Report["verdict"] | undefined} That of the report on show. */
let verdict;
let isOutdated = false;
let mustBeRevealed = false;

export function revealNextVerdict() {
  mustBeRevealed = true;
}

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
  byId("question", HTMLElement).replaceChildren();
}

/**
 * @param {string} html From the engine, whose templates escape all that comes from a file.
 * @param {Report} [shown] The same as data; none where there is no report.
 * @param {boolean} [awaitsImages] Then the paper may still fail.
 */
export function showReport(html, shown, awaitsImages) {
  const restore = readersPlace();
  report.innerHTML = html;
  report.ariaBusy = "false";
  const isOpen = awaitsImages && shown?.verdict !== "fail";
  [verdict, isOutdated] = [isOpen ? undefined : shown?.verdict, false];
  if (awaitsImages) report.querySelector(".changes")?.remove();
  if (isOpen) {
    report.querySelector("header")?.setAttribute("class", "card incomplete");
    report.querySelector("h1")?.replaceChildren("No error so far ", make("small", {}, "screenshots are being read"));
  }
  restore();
  showQuestion(shown);
  if (mustBeRevealed) report.querySelector("header")?.scrollIntoView({ block: "nearest" });
  mustBeRevealed = false;
}

/** Returns what gives the next report the reader's filters, and if only its pictures are new, their open lists and focus. */
function readersPlace() {
  const controls = () => [...report.querySelectorAll("input, select, details, summary, button, a")];
  const fields = () => /** @type {HTMLInputElement[]} */ ([...report.querySelectorAll("form [name]")]);
  const [oldFields, focused, isSame] = [fields(), document.activeElement, !isOutdated];
  const opened = [...report.querySelectorAll("details")].map((details) => details.open);
  const known = (/** @type {Element} */ control) => control.getAttribute("name") ?? control.outerHTML;
  return () => {
    for (const field of fields()) {
      const old = oldFields.find(({ name }) => name === field.name);
      if (old) Object.assign(field, field.type === "checkbox" ? { checked: old.checked } : { value: old.value });
    }
    for (const [at, details] of report.querySelectorAll("details").entries()) details.open = isSame && !!opened[at];
    const twin = focused && !focused.isConnected && controls().find((control) => known(control) === known(focused));
    if (twin instanceof HTMLElement) twin.focus({ preventScroll: true });
    report.querySelector("form")?.dispatchEvent(new Event("change", { bubbles: true }));
  };
}

/** @param {Report} [shown] */
function showQuestion(shown) {
  if (!shown?.question || !shown.venue) return byId("question", HTMLElement).replaceChildren();
  const yes = make("button", { className: "primary" }, "Yes, it is");
  yes.dataset.venue = shown.venue;
  const card = make("p", { className: "card notice warning" }, `${sentence(shown.question)}. `, yes);
  byId("question", HTMLElement).replaceChildren(card);
}

/**
 * @param {string} heading
 * @param {string[]} lines
 */
function list(heading, lines) {
  const distinct = [...new Set(lines)];
  if (!distinct.length) return [];
  const items = (/** @type {string[]} */ some) => make("ul", {}, ...some.map((line) => make("li", {}, line)));
  const rest = distinct.slice(MOST_LISTED);
  const more = rest.length ? [make("details", {}, make("summary", {}, `and ${rest.length} more`), items(rest))] : [];
  return [make("b", {}, heading), items(distinct.slice(0, MOST_LISTED)), ...more];
}

/** @param {Finding} finding */
function briefly({ message, evidence, source, subject, page }) {
  const LONGEST = 70;
  const quote = subject && !message.includes(subject) ? subject : source === "layout" ? "" : evidence;
  return inOneLine({ message, page, evidence: quote.length > LONGEST ? `${quote.slice(0, LONGEST)}…` : quote });
}

/**
 * @param {string} name
 * @param {Cleaned} cleaned
 */
export function showCleaned(name, { removed, unproved, left, unread }) {
  const toFix = left.filter(({ severity }) => severity !== "note").map(briefly);
  const card = make(
    "div",
    { className: `card notice ${toFix.length || unread.length || unproved.length ? "warning" : "pass"}` },
    make("h2", {}, `Saved ${name}`),
    ...list(
      "Removed",
      removed.map(([kind, count]) => `${sentence(kind)} (${count})`),
    ),
    removed.length ? "" : make("p", {}, "There was nothing to remove."),
    ...list("Left as they are, since no clean copy could be shown to work the same", unproved),
    ...list("Still in it, for you to fix", toFix),
    ...list(
      "Not read, so look for yourself",
      unread.map(({ file, what, page }) => `${file}: ${what}${page ? ` on page ${page}` : ""}`),
    ),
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
