// What each dropped file is, by its content, and which file it replaces. A bad file is refused alone.

/** @import { Genre, Input, Role } from "./types.js" */
import { ask } from "./ask.js";
import { call } from "./auditor.js";
import { holding, inputs, place, remove } from "./files.js";
import { showMessage } from "./outcome.js";
import * as settings from "./settings.js";

const CATALOGUE = /\.(bib|xml|jsonl?)(\.gz)?$|\.(index|idx)$/i;
/** A larger file would not fit in the engine's memory beside its own copies. */
const LARGEST_BYTES = 250 * 2 ** 20;

/** @type {WeakMap<File, Genre>} */
const genres = new WeakMap();

/**
 * What versions of one file have in common: "code (2).zip", "code-clean.zip" and "code_v2.tar" are "code".
 * @param {File} file
 */
const stem = (file) =>
  file.name
    .toLowerCase()
    .replace(/(\.tar)?\.\w+$/, "")
    .replace(/( ?\(\d+\)|[-_ ](clean|fixed|final|new|v\d+))+$/, "");

/** @param {File} file */
async function textOf(file) {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer());
  } catch {
    throw new Error(`${file.name}: it is not text in UTF-8. Save it again with that encoding.`);
  }
}

/**
 * A copy, since a browser can no longer read a file that the next build has written over.
 * @param {File} file
 */
async function copyOf(file) {
  if (file.size > LARGEST_BYTES)
    throw new Error(`${file.name}: it is too large for a browser. Use the deskcheck command.`);
  const bytes = await file.arrayBuffer().catch(() => {
    throw new Error(`${file.name}: it cannot be read. If it is a folder, make a ZIP of it first.`);
  });
  return new File([bytes], file.name);
}

/** @param {File} file */
async function takeToml(file) {
  const text = await textOf(file);
  const told = await call("readToml", file.name, text);
  if (told.role !== "settings") return void place(new File([text], file.name), told.role);
  const named = settings.replaceSettings(told.values);
  const wanted = named.length
    ? ` They name ${named.join(", ")}: a page cannot open files by itself, so add them here.`
    : "";
  showMessage(`The settings in ${file.name} are now in use.${wanted}`);
}

/** @param {File} file */
export async function takeCatalogue(file) {
  const older = inputs.find((input) => input.role === "catalogue" && input.file.name === file.name);
  const input = place(file, "catalogue");
  await call(
    "openCatalogues",
    inputs.filter((other) => other !== older),
  ).catch((error) => {
    remove(input);
    throw error;
  });
  remove(older);
}

/**
 * @param {File} file
 * @param {Input[]} earlier
 */
async function takeArchive(file, earlier) {
  if (await call("isSource", file)) return void place(file, "source");
  const archives = earlier.filter((input) => input.role === "supplement" && !genres.has(input.file));
  const version = archives.find((input) => stem(input.file) === stem(file));
  /** @type {[string, Input | null][]} */
  const answers = [...archives.map(inPlaceOf), ["A further supplement", null]];
  const replaced = version ?? (archives.length ? await ask(`What is ${file.name}?`, answers) : null);
  if (replaced === undefined) return;
  remove(replaced);
  place(file, "supplement");
}

/** @type {(input: Input) => [string, Input]} */
const inPlaceOf = (input) => [`In place of ${input.file.name}`, input];

/**
 * @param {File} file
 * @param {Input[]} earlier
 * @returns {Promise<Role | undefined>} Nothing if the user leaves it out.
 */
async function roleOfPdf(file, earlier) {
  const [paper, appendix, genre] = [holding("paper"), holding("appendix"), genres.get(file)];
  if (!paper) return genre === "appendix" && appendix ? "appendix" : "paper";

  const pdfs = [paper.file, file].map((pdf) => ({ name: pdf.name, genre: genres.get(pdf) ?? "unclear" }));
  const [other, own] = await call("sort", pdfs);
  const isAlike = genres.get(paper.file) === genre && earlier.includes(paper);
  if (isAlike && (stem(paper.file) === stem(file) || own === "other-paper" || genre === "appendix")) return "paper";
  if (own === "other-paper" || (genre === "paper" && genres.get(paper.file) === "paper")) {
    return ask(`What is ${file.name}?`, [
      [`The paper, in place of ${paper.file.name}`, /** @type {Role} */ ("paper")],
      ["Its appendix", "appendix"],
      ["A supplement", "supplement"],
    ]);
  }
  if (own === "paper") {
    paper.role = other === "paperwork" || appendix ? "supplement" : "appendix";
    return "paper";
  }
  const mayBeAppendix = !appendix || (earlier.includes(appendix) && genres.get(appendix.file) === genre);
  return own !== "paperwork" && mayBeAppendix ? "appendix" : "supplement";
}

/**
 * @param {File} file
 * @param {Input[]} earlier
 * @param {Role} [given]
 */
async function takePdf(file, earlier, given) {
  genres.set(file, await call("genre", file));
  if (given === "reviewed") return void place(file, genres.get(file) === "appendix" ? "reviewed-appendix" : "reviewed");
  const namesake = earlier.find((input) => input.role === "supplement" && input.file.name === file.name);
  const role = namesake ? "supplement" : await roleOfPdf(file, earlier);
  remove(namesake);
  if (role) place(file, role);
}

/**
 * @param {File} dropped
 * @param {Input[]} earlier What was there before this drop. Only that is replaced.
 * @param {Role} [role] If the user has said.
 */
export async function takeOne(dropped, earlier, role) {
  if (role === "catalogue" || CATALOGUE.test(dropped.name)) return takeCatalogue(dropped);
  if (/\.toml$/i.test(dropped.name)) return takeToml(dropped);
  if (/^abstract.*\.txt$/i.test(dropped.name)) return settings.setAbstract(await textOf(dropped));
  const file = await copyOf(dropped);
  const standing = earlier.filter((input) => inputs.includes(input));
  return (await call("isArchive", file)) ? takeArchive(file, standing) : takePdf(file, standing, role);
}
