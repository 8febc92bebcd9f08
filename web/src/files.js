// The user's files, and which is which.

/** @import { Genre, Input, Role } from "./types.js" */
import { call } from "./auditor.js";
import { byId, make } from "./dom.js";

/** @type {Record<Role, string>} */
const ROLES = {
  paper: "Paper",
  appendix: "Appendix",
  supplement: "Supplement",
  reviewed: "Reviewed version",
  "reviewed-appendix": "Reviewed appendix",
  catalogue: "List of publications",
  profile: "Venue’s rules",
  promises: "Promised edits",
};
/** @type {Role[]} Those that a PDF can have. */
const OF_PDF = ["paper", "appendix", "supplement", "reviewed", "reviewed-appendix"];
/** @type {Role[]} */
const REPEATABLE = ["supplement", "catalogue"];

/** @type {Input[]} */
export const inputs = [];
/** @type {WeakMap<File, Promise<Genre>>} */
const genres = new WeakMap();
let lastId = 0;

const holding = (/** @type {Role} */ role) => inputs.find((input) => input.role === role);
/** A browser numbers the downloads of one file: "paper (2).pdf". */
const stem = (/** @type {File} */ file) => file.name.toLowerCase().replace(/ ?\(\d+\)(?=\.)/, "");

/** @param {File} file */
function genreOf(file) {
  // A file that cannot be read takes a free place, and its audit then says why.
  const genre = genres.get(file) ?? call("genre", file).catch(() => /** @type {Genre} */ ("unclear"));
  genres.set(file, genre);
  return genre;
}

/**
 * Puts a file in a role. Returns whether it took the place of an earlier build.
 * @param {File} file
 * @param {Role} role
 */
export function place(file, role) {
  const isReplaced = (/** @type {Input} */ other) =>
    other.role === role && (!REPEATABLE.includes(role) || stem(other.file) === stem(file));
  const at = inputs.findIndex(isReplaced);
  inputs[at < 0 ? inputs.length : at] = { id: ++lastId, file, role };
  return at >= 0;
}

/**
 * The role of a PDF. Reading it takes as long as its audit, so a lone one is taken for the paper.
 * @param {File} file
 * @param {File[]} together The files of the same drop, of which none may replace another.
 * @returns {Promise<Role>}
 */
export async function roleOfPdf(file, together) {
  const isEarlier = (/** @type {Input} */ input) => !together.includes(input.file);
  const namesake = inputs.find((input) => isEarlier(input) && stem(input.file) === stem(file));
  if (namesake) return namesake.role;
  const paper = holding("paper");
  if (!paper) return "paper";

  const describe = async (/** @type {File} */ pdf) => ({ name: pdf.name, genre: await genreOf(pdf) });
  const pdfs = [await describe(paper.file), await describe(file)];
  const [other, own] = await call("sort", pdfs);
  const isNextBuild = pdfs.every(({ genre }) => genre === "paper") && [own, other].includes("other-paper");
  if (isNextBuild && isEarlier(paper)) return "paper";
  const appendix = holding("appendix");
  if (own === "paper") {
    paper.role = other === "paperwork" || appendix ? "supplement" : "appendix";
    return "paper";
  }
  return own !== "paperwork" && (!appendix || isEarlier(appendix)) ? "appendix" : "supplement";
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
    const roles = /\.pdf$/i.test(file.name) && OF_PDF.includes(role) ? OF_PDF : [role];
    const options = roles.map((value) => make("option", { value, selected: value === role }, ROLES[value]));
    const choice = make("select", { id: `role-${id}`, ariaLabel: `What ${file.name} is` }, ...options);
    choice.onchange = () => {
      reassign(input, /** @type {Role} */ (choice.value));
      onChange();
      document.getElementById(choice.id)?.focus();
    };
    const remove = make("button", { className: "remove", ariaLabel: `Remove ${file.name}` }, "×");
    remove.onclick = () => {
      inputs.splice(inputs.indexOf(input), 1);
      onChange();
      byId("choose", HTMLElement).focus();
    };
    const shownRole = roles.length > 1 ? choice : make("span", { className: "soft" }, ROLES[role]);
    return make("li", {}, make("span", {}, file.name), shownRole, remove);
  });
  byId("files", HTMLElement).replaceChildren(...rows);
}
