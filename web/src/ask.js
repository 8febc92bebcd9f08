// A question that the page cannot go on without.

import { byId, make } from "./dom.js";

/**
 * Resolves to the value of the answer, or to nothing if the user cancels.
 * @template T
 * @param {string} question
 * @param {[string, T][]} answers
 * @returns {Promise<T | undefined>}
 */
export function ask(question, answers) {
  const dialog = byId("asking", HTMLDialogElement);
  const buttons = answers.map(([label], at) => make("button", { value: String(at) }, label));
  byId("asking-what", HTMLElement).replaceChildren(make("span", {}, question));
  byId("answers", HTMLElement).replaceChildren(...buttons, make("button", { value: "none" }, "Leave it out"));
  dialog.returnValue = "none";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => resolve(answers[Number(dialog.returnValue)]?.[1]);
  });
}
