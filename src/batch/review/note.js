// The note to a paper's authors, which follows the decision.

/** @import { Paper, Reason } from "./batch.js" */
import { decisions, standing } from "./batch.js";

/** What the chair may set once. */
export const NOTE_PARTS = {
  opening: "Dear authors,",
  close: "If you think that this is wrong, please tell the chairs.",
};
const PLACES_TOLD = 4;

export const notePart = (/** @type {keyof typeof NOTE_PARTS} */ name) => decisions.setting(name) ?? NOTE_PARTS[name];

/**
 * Empty unless the paper is rejected or sent back.
 * @param {Paper} paper
 */
export function noteFor(paper) {
  const decision = decisions.on(paper.id)[0];
  if (decision?.choice !== "reject" && decision?.choice !== "fix") return "";
  const subject = `Submission ${paper.id}${paper.title && `, “${paper.title}”,`}`;
  const told = standing(paper).filter((reason) => reason.told);
  // What is only worth a look is told where the chair had nothing graver to decide on.
  const grave = told.filter(({ tier }) => tier !== "look");
  const [shown, isRejected] = [grave.length ? grave : told, decision.choice === "reject"];
  const grounds = isRejected ? shown.filter(({ tier }) => tier === shown[0]?.tier) : shown;
  const rest = shown.filter((reason) => !grounds.includes(reason));
  const verdict = isRejected ? "is rejected without review" : "needs a corrected upload";
  const paragraphs = [
    notePart("opening"),
    `${subject} ${verdict}${grounds.length ? ", for this:" : "."}`,
    bullets(grounds, !isRejected),
    decision.comment,
    rest.length ? `Before you submit it anywhere again, see to this too:\n${bullets(rest, true)}` : "",
    notePart("close"),
  ];
  return paragraphs.filter(Boolean).join("\n\n");
}

/**
 * @param {Reason[]} reasons
 * @param {boolean} advises
 */
function bullets(reasons, advises) {
  const ofRule = (/** @type {string} */ rule) => {
    const own = reasons.filter((reason) => reason.rule === rule);
    const more = own.length > PLACES_TOLD ? [`  … and ${own.length - PLACES_TOLD} more.`] : [];
    const advice = advises && own[0]?.advice ? [`  To fix: ${own[0].advice}`] : [];
    return [...own.slice(0, PLACES_TOLD).map(({ told }) => `• ${told}`), ...more, ...advice];
  };
  return [...new Set(reasons.map(({ rule }) => rule))].flatMap(ofRule).join("\n");
}
