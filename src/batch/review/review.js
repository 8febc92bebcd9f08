// The view in which a chair decides on one paper. A decision stays on its paper, for a comment or an undo.

/** @import { Paper, Reason } from "./batch.js" */
/** @import { Choice } from "./decisions.js" */
import { byId, make, sentence } from "../../report/html/dom.js";
import { badge, choiceOn, decisionInWords, decisions, dismissalsOf, papers, standing, TIERS, tierOf } from "./batch.js";
import { view } from "./list.js";
import { noteFor } from "./note.js";

export const review = byId("review", HTMLDialogElement);
export const commentBox = byId("comment", HTMLInputElement);
/** @type {{paper?: Paper, reason: number, commentKey?: string}} */
export const inHand = { reason: 0 };

/** @param {Paper | undefined} paper The list keeps still while the view is open. */
export function openReview(paper) {
  Object.assign(inHand, { paper, reason: 0, commentKey: undefined });
  if (!paper) return review.close();
  if (!review.open) review.showModal();
  drawReview();
  review.focus();
}

export function drawReview() {
  const { paper } = inHand;
  if (!paper) return;
  const reasons = standing(paper);
  const link = (/** @type {string | null} */ href, /** @type {string} */ text) =>
    href ? [make("a", { href, target: "_blank" }, text)] : [];
  const progress = `${view.shown.indexOf(paper) + 1} of ${view.shown.length}, ${view.shown.filter(choiceOn).length} decided `;
  byId("about", HTMLElement).replaceChildren(
    make("p", { className: "soft" }, progress, badge(tierOf(paper))),
    make("h2", { id: "review-title" }, `${paper.id}: ${paper.title}`),
    make("p", { className: "links" }, ...link(paper.pdf, "Open the PDF"), ...link(paper.report, "Full report")),
  );
  const entries = reasons.map((reason, at) => {
    const properties = {
      className: `reason tier-${reason.tier}`,
      ariaCurrent: String(at === inHand.reason),
      onclick: () => showReason(at),
    };
    const quote = reason.evidence ? [make("q", {}, reason.evidence)] : [];
    const place = make("span", { className: "soft" }, [reason.location, reason.rule].filter(Boolean).join(" · "));
    return make("button", properties, make("b", {}, sentence(reason.message)), ...quote, place);
  });
  const rest = paper.unlisted ? `${paper.unlisted} more are in the full report.` : "Nothing here needs a chair.";
  byId("reasons", HTMLElement).replaceChildren(...entries, entries.length && !paper.unlisted ? "" : rest);
  entries[inHand.reason]?.scrollIntoView({ block: "nearest" });
  if (document.activeElement !== commentBox)
    commentBox.value = decisions.byId.get(paper.id)?.get(decisions.me)?.comment ?? "";
  drawDecision(paper);
  const reason = reasons[inHand.reason];
  const mayBeDismissed = reason && reason.tier !== "unread";
  byId("dismiss-kind", HTMLButtonElement).disabled = !mayBeDismissed;
  byId("dismiss-text", HTMLButtonElement).disabled = !mayBeDismissed || !reason.evidence;
  drawPage(reason);
}

/** @param {Paper} paper */
function drawDecision(paper) {
  byId("decided", HTMLElement).replaceChildren(make("span", {}, decisionInWords(paper) || "Not decided yet"));
  byId("note", HTMLElement).textContent = noteFor(paper);
  byId("note-box", HTMLElement).hidden = !noteFor(paper);
}

/** @param {Reason | undefined} reason */
function drawPage(reason) {
  const frame = byId("page", HTMLElement);
  if (!reason?.picture || !reason.size) {
    return frame.replaceChildren(make("p", { className: "soft" }, reason ? "There is no page to show for this." : ""));
  }
  const [width, height] = reason.size;
  const share = (/** @type {number} */ part, /** @type {number} */ whole) => `${Math.max(0, (100 * part) / whole)}%`;
  /** @type {(className: string, corners: number[] | null | undefined, label: string) => HTMLElement} */
  const box = (className, corners, label) => {
    const [left = 0, top = 0, right = 0, bottom = 0] = corners ?? [];
    const element = make("span", { className, hidden: !corners }, label && make("span", {}, label));
    const sides = [share(top, height), share(width - right, width), share(height - bottom, height), share(left, width)];
    element.style.inset = sides.join(" ");
    return element;
  };
  const picture = make("img", { src: reason.picture, alt: `Page ${reason.page}`, width, height });
  const mark = box("box", reason.bbox, reason.hidden ? `Not visible: ${reason.hidden}` : "");
  frame.replaceChildren(make("div", { className: "sheet" }, picture, box("edge", reason.allowed, "Allowed"), mark));
  // On a phone the page lies under the reasons, which must stay in view.
  if (frame.scrollHeight > frame.clientHeight) mark.scrollIntoView({ block: "center" });
}

/** @param {number} at */
export function showReason(at) {
  if (!inHand.paper || !standing(inHand.paper)[at]) return;
  inHand.reason = at;
  drawReview();
  review.focus();
}

/** @param {Choice} choice */
export function decide(choice) {
  const { paper } = inHand;
  if (!paper) return;
  const own = decisions.byId.get(paper.id)?.get(decisions.me);
  // A double click is one act, so that one undo takes it back.
  if (own?.choice !== choice || own.version !== paper.version)
    decisions.act({ id: paper.id, choice, version: paper.version });
  drawReview();
}

export function takeComment() {
  const { paper, commentKey } = inHand;
  if (!paper) return;
  const act = { id: paper.id, comment: commentBox.value, version: paper.version };
  inHand.commentKey = decisions.act({ ...act, ...(commentKey && { key: commentKey }) });
  drawDecision(paper);
}

/** Shows the paper that it was about. */
export function undo() {
  const id = decisions.undo()?.id;
  openReview(papers.find((paper) => paper.id === id) ?? inHand.paper);
}

/** @param {"kind" | "text"} scope */
export function dismissEverywhere(scope) {
  const reason = inHand.paper && standing(inHand.paper)[inHand.reason];
  if (!reason) return;
  const dismissal = dismissalsOf(reason)[scope];
  const touched = papers.filter((paper) => standing(paper, dismissal).length < standing(paper).length);
  const moves = Object.entries(TIERS).flatMap(([tier, name]) => {
    const count = touched.filter((paper) => tierOf(paper) === tier && tierOf(paper, dismissal) !== tier).length;
    return count ? [`${count} out of “${name}”`] : [];
  });
  if (!confirm(`Papers that have it: ${touched.length}. Dismissing it moves ${moves.join(" and ") || "none"}.`)) return;
  decisions.act({ dismissal });
  openReview(inHand.paper);
}
