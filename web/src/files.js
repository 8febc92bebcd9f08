// The user's files, and which is which.

/** @import { Input, Role } from "./types.js" */
import { byId, make } from "./dom.js";

/** @type {Record<Role, string>} */
const ROLES = {
  paper: "Paper",
  appendix: "Appendix",
  supplement: "Supplement",
  reviewed: "Reviewed version",
  "reviewed-appendix": "Reviewed appendix",
  source: "LaTeX source, only read for the authors’ names",
  catalogue: "List of publications",
  profile: "Venue’s rules",
  promises: "Promised edits",
};
/** @type {Role[]} Those that a PDF can have. */
const OF_PDF = ["paper", "appendix", "supplement", "reviewed", "reviewed-appendix"];
/** @type {Role[]} */
const OF_SOURCE = ["source", "supplement"];
/** @type {Role[]} */
const REPEATABLE = ["supplement", "catalogue"];

/** @type {Input[]} */
export const inputs = [];
let lastId = 0;

export const holding = (/** @type {Role} */ role) => inputs.find((input) => input.role === role);

/**
 * Puts a file in a role, in place of any that cannot share it.
 * @param {File} file
 * @param {Role} role
 */
export function place(file, role) {
  const input = { id: ++lastId, file, role };
  const at = REPEATABLE.includes(role) ? -1 : inputs.findIndex((other) => other.role === role);
  inputs[at < 0 ? inputs.length : at] = input;
  return input;
}

/** @param {Input | null | undefined} input */
export function remove(input) {
  if (input && inputs.includes(input)) inputs.splice(inputs.indexOf(input), 1);
}

/**
 * Two files that would have one role swap theirs.
 * @param {Input} input
 * @param {Role} role
 */
function reassign(input, role) {
  const other = holding(role);
  if (other && !REPEATABLE.includes(role)) other.role = input.role;
  input.role = role;
}

/** @param {() => void} onChange */
export function drawFiles(onChange) {
  const rows = inputs.map((input) => {
    const { id, file, role } = input;
    const roles = role === "source" ? OF_SOURCE : /\.pdf$/i.test(file.name) && OF_PDF.includes(role) ? OF_PDF : [role];
    const options = roles.map((value) => make("option", { value, selected: value === role }, ROLES[value]));
    const choice = make("select", { id: `role-${id}`, ariaLabel: `What ${file.name} is` }, ...options);
    choice.onchange = () => {
      reassign(input, /** @type {Role} */ (choice.value));
      onChange();
      document.getElementById(choice.id)?.focus();
    };
    const cross = make("button", { className: "remove", ariaLabel: `Remove ${file.name}` }, "×");
    cross.onclick = () => {
      remove(input);
      onChange();
      byId("choose", HTMLElement).focus();
    };
    const shownRole = roles.length > 1 ? choice : make("span", { className: "soft" }, ROLES[role]);
    return make("li", {}, make("span", {}, file.name), shownRole, cross);
  });
  byId("files", HTMLElement).replaceChildren(...rows);
}
