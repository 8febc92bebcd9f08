// The list of submissions, with its filters.

/** @import { Paper, Tier } from "./batch.js" */
import { byId, inOneLine, make } from "../../report/html/dom.js";
import { badge, choiceOn, decisionInWords, decisions, isStale, papers, say, standing, TIERS, tierOf } from "./batch.js";

export const PER_PAGE = 100;
const REASONS_IN_LIST = 2;

export const filters = byId("filters", HTMLFormElement);
export const view = { tier: "", shown: papers, first: 0 };

/**
 * @param {Paper} paper
 * @param {string} state
 */
function isIn(paper, state) {
  if (state === "stale") return isStale(paper);
  if (state === "conflict") return decisions.isContested(paper.id);
  return (choiceOn(paper) || "open") === state;
}

export function filter() {
  const chosen = new FormData(filters);
  const [rule, state] = [chosen.get("rule"), String(chosen.get("decision"))];
  const search = String(chosen.get("search")).trim().toLowerCase();
  const byExactId = search ? papers.filter(({ id }) => id.toLowerCase() === search.replace(/^#/, "")) : [];
  const isWanted = (/** @type {Paper} */ paper) =>
    (!rule || standing(paper).some((reason) => reason.rule === rule)) &&
    (!state || isIn(paper, state)) &&
    (!search || [paper.id, paper.title, ...paper.reasons.map(inOneLine)].join(" ").toLowerCase().includes(search));
  const wanted = byExactId.length ? byExactId : papers.filter(isWanted);
  const tiers = wanted.map((paper) => tierOf(paper));
  const groups = /** @type {Tier[]} */ (Object.keys(TIERS)).map((tier) => ({
    tier,
    own: wanted.filter((_, at) => tiers[at] === tier),
  }));
  for (const { tier, own } of groups) {
    const chip = byId(`tier-${tier}`, HTMLButtonElement);
    const decided = make("span", { className: "soft" }, `${own.filter(choiceOn).length} decided`);
    chip.ariaPressed = String(view.tier === tier);
    chip.replaceChildren(make("b", { className: "toned" }, String(own.length)), TIERS[tier], decided);
  }
  const isShown = (/** @type {{tier: Tier}} */ { tier }) => !view.tier || tier === view.tier || byExactId.length;
  view.shown = groups.filter(isShown).flatMap(({ own }) => own);
  if (view.first >= view.shown.length) view.first = 0;
  drawList();
}

/** @param {Paper} paper */
function listRow(paper) {
  const reasons = standing(paper);
  const more = reasons.length + paper.unlisted - REASONS_IN_LIST;
  const why = reasons.slice(0, REASONS_IN_LIST).map((reason) => make("p", {}, inOneLine(reason)));
  const opener = (/** @type {string} */ className, /** @type {string} */ text) =>
    make("button", { className, name: "open", value: paper.id }, text);
  const cells = [
    [opener("open", paper.id)],
    [badge(tierOf(paper))],
    [
      paper.title && opener("named", paper.title),
      ...why,
      make("p", { className: "soft" }, more > 0 ? `and ${more} more` : ""),
    ],
    [decisionInWords(paper)],
  ];
  return make("tr", {}, ...cells.map((cell) => make("td", {}, ...cell)));
}

function drawList() {
  const lines = view.shown.slice(view.first, view.first + PER_PAGE).map(listRow);
  byId("papers", HTMLElement).replaceChildren(...lines);
  const last = view.first + lines.length;
  byId("range", HTMLElement).replaceChildren(
    lines.length ? `${view.first + 1}–${last} of ${view.shown.length}` : "none",
  );
  byId("earlier", HTMLButtonElement).disabled = view.first === 0;
  byId("later", HTMLButtonElement).disabled = last === view.shown.length;
  const dismissed = [...decisions.dismissals.keys()].filter((key) => decisions.dismisses(key));
  byId("dismissed", HTMLElement).replaceChildren(...dismissed.map(restoreButton));
  if (!decisions.isSaved) say("This browser does not keep your decisions. Export them before you close the page.");
}

/** @param {string} dismissal */
function restoreButton(dismissal) {
  const [rule, evidence, kind] = dismissal.split("\n");
  const restore = () => {
    decisions.act({ dismissal, restores: true });
    filter();
  };
  return make("button", { onclick: restore }, `Bring back ${rule}${evidence || kind ? ` “${evidence || kind}”` : ""}`);
}
