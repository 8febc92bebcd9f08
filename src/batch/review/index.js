// A batch's list of submissions, and the view in which a chair decides on each.

/** @import { Choice, Decision } from "./decisions.js" */
import { byId, download, inOneLine, make, sentence } from "../../report/html/dom.js";
import { CHOICES, Decisions, DecisionsFile, EVERY_PAPER } from "./decisions.js";

/**
 * @typedef {"reject" | "fix" | "look" | "clean" | "unread"} Tier
 * @typedef {object} Reason
 * @property {string} rule
 * @property {Tier} tier
 * @property {string} message
 * @property {string} evidence
 * @property {string} location
 * @property {number | null} page
 * @property {[number, number, number, number] | null} bbox
 * @property {string} [picture]
 * @property {[number, number]} [size]
 * @typedef {object} Paper
 * @property {string} id
 * @property {string} title
 * @property {string} version
 * @property {string} emails
 * @property {Reason[]} reasons The worst first.
 * @property {number} unlisted How many more reasons its report has.
 * @property {string | null} report
 * @property {string | null} pdf
 */

/** @type {{tiers: [Tier, string][], formulaStarts: string}} */
const given = JSON.parse(byId("given", HTMLScriptElement).text);
const TIERS = /** @type {Record<Tier, string>} In the order of the list. */ (Object.fromEntries(given.tiers));
const PER_PAGE = 100;
const REASONS_IN_LIST = 2;

/** @type {Paper[]} */
const papers = JSON.parse(byId("rows", HTMLScriptElement).text).filter(Boolean);
const decisions = new Decisions();
const sheet = new DecisionsFile(given.formulaStarts);
const filters = byId("filters", HTMLFormElement);
const review = byId("review", HTMLDialogElement);
const comment = byId("comment", HTMLInputElement);
const view = { tier: "", shown: papers, first: 0, paper: 0, reason: 0 };

const standing = (/** @type {Paper} */ paper) => paper.reasons.filter((reason) => !decisions.dismisses(reason));
const tierOf = (/** @type {Paper} */ paper) => standing(paper)[0]?.tier ?? (paper.unlisted ? "look" : "clean");
const badge = (/** @type {Tier} */ tier) => make("span", { className: `badge tier-${tier}` }, TIERS[tier]);
const say = (/** @type {string} */ text) => byId("status", HTMLElement).replaceChildren(text);

/** @param {Paper} paper */
function isStale(paper) {
  const version = decisions.byId.get(paper.id)?.version;
  return Boolean(version) && version !== paper.version;
}

/** @param {Paper} paper */
function decisionInWords(paper) {
  const decision = decisions.byId.get(paper.id);
  if (!decision) return "";
  const parts = [
    decision.choice && sentence(CHOICES[decision.choice]),
    isStale(paper) && "stale: the file has changed since",
    decision.comment,
    decision.other && `co-chair: ${decision.other}`,
  ];
  return parts.filter(Boolean).join(" · ");
}

function filter() {
  const chosen = new FormData(filters);
  const [rule, state] = [chosen.get("rule"), chosen.get("decision")];
  const search = String(chosen.get("search")).toLowerCase();
  const stateOf = (/** @type {Paper} */ paper) =>
    isStale(paper) ? "stale" : decisions.byId.get(paper.id)?.choice || "open";
  const isWanted = (/** @type {Paper} */ paper) =>
    (!rule || standing(paper).some((reason) => reason.rule === rule)) &&
    (!state || stateOf(paper) === state) &&
    (!search || [paper.id, paper.title, ...paper.reasons.map(inOneLine)].join(" ").toLowerCase().includes(search));
  const wanted = papers.filter(isWanted);
  const tiers = wanted.map(tierOf);
  const groups = /** @type {Tier[]} */ (Object.keys(TIERS)).map((tier) => ({
    tier,
    own: wanted.filter((_, at) => tiers[at] === tier),
  }));
  for (const { tier, own } of groups) {
    const chip = byId(`tier-${tier}`, HTMLButtonElement);
    chip.ariaPressed = String(view.tier === tier);
    chip.replaceChildren(make("b", { className: "toned" }, String(own.length)), TIERS[tier]);
  }
  view.shown = groups.filter(({ tier }) => !view.tier || tier === view.tier).flatMap(({ own }) => own);
  if (view.first >= view.shown.length) view.first = 0;
  drawList();
}

function drawList() {
  const lines = view.shown.slice(view.first, view.first + PER_PAGE).map((paper, at) => {
    const reasons = standing(paper);
    const more = reasons.length + paper.unlisted - REASONS_IN_LIST;
    const why = reasons.slice(0, REASONS_IN_LIST).map((reason) => make("p", {}, inOneLine(reason)));
    const cells = [
      [make("button", { className: "open", onclick: () => openReview(view.first + at) }, paper.id)],
      [badge(tierOf(paper))],
      [make("b", {}, paper.title), ...why, make("p", { className: "soft" }, more > 0 ? `and ${more} more` : "")],
      [decisionInWords(paper)],
    ];
    return make("tr", {}, ...cells.map((cell) => make("td", {}, ...cell)));
  });
  byId("papers", HTMLElement).replaceChildren(...lines);
  const last = view.first + lines.length;
  byId("range", HTMLElement).replaceChildren(
    lines.length ? `${view.first + 1}–${last} of ${view.shown.length}` : "none",
  );
  byId("earlier", HTMLButtonElement).disabled = view.first === 0;
  byId("later", HTMLButtonElement).disabled = last === view.shown.length;
  byId("dismissed", HTMLElement).replaceChildren(...[...decisions.dismissed].map(restoreButton));
  if (!decisions.isSaved) say("This browser does not keep your decisions. Export them before you close the page.");
}

/** @param {string} key */
function restoreButton(key) {
  const [rule, evidence] = key.split("\n");
  const restore = () => {
    decisions.dismissed.delete(key);
    decisions.save();
    filter();
  };
  return make("button", { onclick: restore }, `Bring back ${rule}${evidence ? ` “${evidence}”` : ""}`);
}

/** @param {number} at An index into the papers shown. The list keeps still while the view is open. */
function openReview(at) {
  if (!view.shown[at]) return review.close();
  [view.paper, view.reason] = [at, 0];
  if (!review.open) review.showModal();
  drawReview();
  review.focus();
}

function drawReview() {
  const paper = view.shown[view.paper];
  if (!paper) return;
  const reasons = standing(paper);
  const link = (/** @type {string | null} */ href, /** @type {string} */ text) =>
    href ? [make("a", { href, target: "_blank" }, text)] : [];
  byId("about", HTMLElement).replaceChildren(
    make("p", { className: "soft" }, `${view.paper + 1} of ${view.shown.length} `, badge(tierOf(paper))),
    make("h2", { id: "review-title" }, `${paper.id}: ${paper.title}`),
    make("p", { className: "links" }, ...link(paper.pdf, "Open the PDF"), ...link(paper.report, "Full report")),
  );
  const entries = reasons.map((reason, at) => {
    const properties = {
      className: `reason tier-${reason.tier}`,
      ariaCurrent: String(at === view.reason),
      onclick: () => showReason(at),
    };
    const quote = reason.evidence ? [make("q", {}, reason.evidence)] : [];
    const place = make("span", { className: "soft" }, [reason.location, reason.rule].filter(Boolean).join(" · "));
    return make("button", properties, make("b", {}, sentence(reason.message)), ...quote, place);
  });
  const rest = paper.unlisted ? `${paper.unlisted} more are in the full report.` : "Nothing here needs a chair.";
  byId("reasons", HTMLElement).replaceChildren(...entries, entries.length && !paper.unlisted ? "" : rest);
  entries[view.reason]?.scrollIntoView({ block: "nearest" });
  comment.value = decisions.byId.get(paper.id)?.comment ?? "";
  byId("decided", HTMLElement).replaceChildren(decisionInWords(paper) || "Not decided yet");
  byId("dismiss-finding", HTMLButtonElement).disabled = !reasons[view.reason]?.evidence;
  byId("dismiss-rule", HTMLButtonElement).disabled = !reasons[view.reason];
  drawPage(reasons[view.reason]);
}

/** @param {Reason | undefined} reason */
function drawPage(reason) {
  const frame = byId("page", HTMLElement);
  if (!reason?.picture || !reason.size) {
    return frame.replaceChildren(make("p", { className: "soft" }, reason ? "There is no page to show for this." : ""));
  }
  const [width, height] = reason.size;
  const picture = make("img", { src: reason.picture, alt: `Page ${reason.page}`, width, height });
  const mark = make("span", { className: "box", hidden: !reason.bbox });
  const [left, top, right, bottom] = reason.bbox ?? [0, 0, 0, 0];
  const share = (/** @type {number} */ part, /** @type {number} */ whole) => `${Math.max(0, (100 * part) / whole)}%`;
  mark.style.inset = [
    share(top, height),
    share(width - right, width),
    share(height - bottom, height),
    share(left, width),
  ].join(" ");
  frame.replaceChildren(make("div", { className: "sheet" }, picture, mark));
  mark.scrollIntoView({ block: "center" });
}

/** @param {number} at */
function showReason(at) {
  const paper = view.shown[view.paper];
  if (!paper || !standing(paper)[at]) return;
  view.reason = at;
  drawReview();
  review.focus();
}

/** @param {Partial<Decision>} change */
function record(change) {
  const paper = view.shown[view.paper];
  if (!paper) return;
  // Another tab may have decided on other papers meanwhile.
  if (decisions.isSaved) decisions.load();
  const before = decisions.byId.get(paper.id) ?? { choice: "", comment: "", version: paper.version };
  const version = change.choice === undefined ? before.version : paper.version;
  decisions.byId.set(paper.id, { ...before, ...change, version });
  decisions.save();
}

/** @param {Choice} choice */
function decide(choice) {
  record({ choice });
  openReview(view.paper + 1);
}

/** @param {boolean} isWholeRule */
function dismissEverywhere(isWholeRule) {
  const paper = view.shown[view.paper];
  const reason = paper && standing(paper)[view.reason];
  if (!reason || !(isWholeRule || reason.evidence)) return;
  decisions.dismissed.add(`${reason.rule}\n${isWholeRule ? "" : reason.evidence}`);
  decisions.save();
  openReview(view.paper);
}

function exportDecisions() {
  const known = new Map(papers.map((paper) => [paper.id, paper]));
  const decided = [...decisions.byId].map(([id, { choice, comment, version }]) => {
    const paper = known.get(id);
    const about = paper && {
      title: paper.title,
      emails: paper.emails,
      tier: TIERS[tierOf(paper)],
      why: standing(paper).map(inOneLine).join("\n"),
      stale: isStale(paper) ? "yes" : "",
    };
    // The letter keeps a spreadsheet from reading the hash as a number.
    return { id, ...about, decision: choice && CHOICES[choice], comment, version: `v${version}` };
  });
  const dismissed = [...decisions.dismissed].map((key) => {
    const [rule = "", evidence = ""] = key.split("\n");
    return { id: EVERY_PAPER, decision: CHOICES.dismiss, rule, evidence };
  });
  download("decisions.csv", sheet.write([...decided, ...dismissed]));
}

/** @param {File} file */
async function importDecisions(file) {
  try {
    const text = new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer());
    const { taken, conflicts } = decisions.takeIn(sheet.read(text));
    say(`${file.name}: ${taken} read${conflicts ? `; ${conflicts} differ from yours, and stand beside them` : ""}.`);
  } catch (error) {
    const cause = error instanceof TypeError ? "it is not saved as CSV in UTF-8" : /** @type {Error} */ (error).message;
    say(`${file.name} was not imported: ${cause}.`);
  }
  filter();
}

/** @type {Record<string, () => void>} By the id of the button, whose `data-key` does the same. */
const ACTIONS = {
  reject: () => decide("reject"),
  fix: () => decide("fix"),
  dismiss: () => decide("dismiss"),
  undo: () => {
    record({ choice: "" });
    drawReview();
  },
  next: () => openReview(view.paper + 1),
  previous: () => openReview(Math.max(0, view.paper - 1)),
  "dismiss-finding": () => dismissEverywhere(false),
  "dismiss-rule": () => dismissEverywhere(true),
  close: () => review.close(),
  start: () => openReview(view.first),
  export: exportDecisions,
  earlier: () => {
    view.first -= PER_PAGE;
    drawList();
  },
  later: () => {
    view.first += PER_PAGE;
    drawList();
  },
};

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target === comment) {
    if (event.key === "Enter") review.focus();
    return;
  }
  const button = [...review.querySelectorAll("button")].find((one) => one.dataset.key === event.key);
  if (button) button.click();
  else if (event.key === "c") comment.focus();
  else if (event.key === "ArrowDown") showReason(view.reason + 1);
  else if (event.key === "ArrowUp") showReason(view.reason - 1);
  else return;
  event.preventDefault();
}

for (const [id, action] of Object.entries(ACTIONS)) byId(id, HTMLButtonElement).onclick = action;
for (const tier of Object.keys(TIERS)) {
  byId(`tier-${tier}`, HTMLButtonElement).onclick = () => {
    [view.tier, view.first] = [view.tier === tier ? "" : tier, 0];
    filter();
  };
}
const ruleIds = new Set(papers.flatMap((paper) => paper.reasons.map((reason) => reason.rule)));
byId("rule", HTMLSelectElement).append(...[...ruleIds].sort().map((rule) => make("option", {}, rule)));
const picker = byId("import", HTMLInputElement);
picker.onchange = async () => {
  for (const file of picker.files ?? []) await importDecisions(file);
  picker.value = "";
};
comment.oninput = () => record({ comment: comment.value });
filters.oninput = filter;
filters.onsubmit = (event) => event.preventDefault();
review.onkeydown = onKey;
review.onclose = filter;
decisions.load();
filter();
