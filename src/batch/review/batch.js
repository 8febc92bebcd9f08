// A batch's submissions, and how each stands after the chairs' decisions.

import { byId, make, sentence } from "../../report/html/dom.js";
import { CHOICES, Decisions } from "./decisions.js";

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
 * @property {string} told What its authors are told. Empty if it is only for the chair.
 * @property {string} advice
 * @property {string} [hidden] Where it hides.
 * @property {[number, number, number, number]} [allowed] The text block that it stands out of.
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
export const given = JSON.parse(byId("given", HTMLScriptElement).text);
export const TIERS = /** @type {Record<Tier, string>} In the order of the list. */ (Object.fromEntries(given.tiers));
/** @type {Paper[]} */
export const papers = JSON.parse(byId("rows", HTMLScriptElement).text).filter(Boolean);
export const decisions = new Decisions();

export const badge = (/** @type {Tier} */ tier) => make("span", { className: `badge tier-${tier}` }, TIERS[tier]);
export const say = (/** @type {string} */ text) => byId("status", HTMLElement).replaceChildren(make("span", {}, text));

/**
 * What dismisses a finding: a rule, its evidence, and its kind, on a line each. A kind is a tier with a message less
 * its names and numbers, so a mild warning never stands for its rule's errors.
 * @param {Reason} reason
 */
export function dismissalsOf({ rule, evidence, tier, message }) {
  const kind = `${tier}: ${message.replace(/“[^”]*”|\S*[\d@/]\S*/g, "…")}`;
  return { kind: `${rule}\n\n${kind}`, text: `${rule}\n${evidence}`, rule: `${rule}\n` };
}

/**
 * The reasons that are not dismissed. What was not read never is.
 * @param {Paper} paper
 * @param {string} [further] A dismissal that is only being considered.
 */
export function standing(paper, further) {
  if (!decisions.dismissals.size && !further) return paper.reasons;
  const isDismissed = (/** @type {string} */ key) => key === further || decisions.dismisses(key);
  return paper.reasons.filter((one) => one.tier === "unread" || !Object.values(dismissalsOf(one)).some(isDismissed));
}

/** @type {(paper: Paper, further?: string) => Tier} */
export const tierOf = (paper, further) => standing(paper, further)[0]?.tier ?? (paper.unlisted ? "look" : "clean");

export const choiceOn = (/** @type {Paper} */ paper) => decisions.on(paper.id)[0]?.choice ?? "";

/** @param {Paper} paper */
export function isStale(paper) {
  const decision = decisions.on(paper.id)[0];
  return Boolean(decision?.choice && decision.version) && decision?.version !== paper.version;
}

/** @param {Paper} paper */
export function decisionInWords(paper) {
  const [first, ...others] = decisions.on(paper.id).filter(({ choice, comment }) => choice || comment);
  if (!first) return "";
  const differing = others.filter(({ choice, comment }) => choice !== first.choice || comment !== first.comment);
  const parts = [
    first.choice && sentence(CHOICES[first.choice]),
    isStale(paper) && "stale: the file has changed since",
    first.comment,
    ...differing.map(({ by, choice, comment }) => [by, choice && CHOICES[choice], comment].filter(Boolean).join(": ")),
  ];
  return parts.filter(Boolean).join(" · ");
}
