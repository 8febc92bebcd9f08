// A batch's page: its controls, and the place that the address keeps for Back and a reload.

import { byId, make } from "../../report/html/dom.js";
import { decisions, papers, TIERS } from "./batch.js";
import { exportDecisions, exportNotes, importDecisions } from "./exchange.js";
import { filter, filters, PER_PAGE, view } from "./list.js";
import { NOTE_PARTS, notePart } from "./note.js";
import {
  commentBox,
  decide,
  dismissEverywhere,
  drawReview,
  inHand,
  openReview,
  review,
  showReason,
  takeComment,
  undo,
} from "./review.js";

/** @param {boolean} [isStep] Whether Back should lead to the place before it. */
function keepPlace(isStep) {
  const place = new URLSearchParams([...new FormData(filters)].map(([name, value]) => [name, String(value)]));
  const more = { tier: view.tier, first: String(view.first || ""), paper: inHand.paper?.id ?? "" };
  const told = new URLSearchParams([...place, ...Object.entries(more)].filter(([, value]) => value));
  history[isStep ? "pushState" : "replaceState"](null, "", `#${told}`);
}

function goToPlace() {
  const place = new URLSearchParams(location.hash.slice(1));
  for (const field of filters.querySelectorAll("[name]")) {
    Object.assign(field, { value: place.get(field.getAttribute("name") ?? "") ?? "" });
  }
  [view.tier, view.first] = [place.get("tier") ?? "", Number(place.get("first")) || 0];
  filter();
  openReview(papers.find(({ id }) => id === place.get("paper")));
}

/** @param {number} step */
function turn(step) {
  const at = inHand.paper ? view.shown.indexOf(inHand.paper) : -1;
  openReview(view.shown[Math.max(0, at + step)]);
}

/** @param {number} step */
function turnList(step) {
  view.first += step * PER_PAGE;
  filter();
}

/** @type {Record<string, () => void>} By the id of the button, whose `data-key` does the same. */
const ACTIONS = {
  reject: () => decide("reject"),
  fix: () => decide("fix"),
  dismiss: () => decide("dismiss"),
  undo,
  next: () => turn(1),
  previous: () => turn(-1),
  "dismiss-kind": () => dismissEverywhere("kind"),
  "dismiss-text": () => dismissEverywhere("text"),
  close: () => openReview(undefined),
  start: () => openReview(view.shown[view.first]),
  export: exportDecisions,
  "export-notes": exportNotes,
  earlier: () => turnList(-1),
  later: () => turnList(1),
};
for (const tier of Object.keys(TIERS)) {
  ACTIONS[`tier-${tier}`] = () => {
    [view.tier, view.first] = [view.tier === tier ? "" : tier, 0];
    filter();
  };
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target === commentBox) {
    if (event.key === "Enter") review.focus();
    return;
  }
  const button = [...review.querySelectorAll("button")].find((one) => one.dataset.key === event.key);
  if (button && event.repeat) return;
  if (button) button.click();
  else if (event.key === "c") commentBox.focus();
  else if (event.key === "ArrowDown") showReason(inHand.reason + 1);
  else if (event.key === "ArrowUp") showReason(inHand.reason - 1);
  else return;
  event.preventDefault();
}

addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest("button");
  if (!button) return;
  const wasOpen = review.open;
  if (button.name === "open") openReview(papers.find(({ id }) => id === button.value));
  else ACTIONS[button.id]?.();
  keepPlace(review.open && !wasOpen);
});
addEventListener("popstate", goToPlace);
addEventListener("storage", () => {
  decisions.load();
  if (review.open) drawReview();
  else filter();
});
const picker = byId("import", HTMLInputElement);
picker.onchange = async () => {
  for (const file of picker.files ?? []) await importDecisions(file);
  picker.value = "";
  filter();
};
commentBox.oninput = takeComment;
filters.oninput = () => {
  filter();
  keepPlace();
};
filters.onsubmit = (event) => event.preventDefault();
review.onkeydown = onKey;
review.onclose = () => {
  if (review.open) return;
  openReview(undefined);
  filter();
  keepPlace();
};

decisions.load();
for (const name of /** @type {(keyof typeof NOTE_PARTS)[]} */ (Object.keys(NOTE_PARTS))) {
  const box = byId(`note-${name}`, HTMLTextAreaElement);
  box.value = notePart(name);
  box.oninput = () => decisions.keepSetting(name, box.value);
}
const ruleIds = new Set(papers.flatMap((paper) => paper.reasons.map((reason) => reason.rule)));
byId("rule", HTMLSelectElement).append(...[...ruleIds].sort().map((rule) => make("option", {}, rule)));
goToPlace();
