// The worker: it holds the engine, and answers the page's calls one at a time.

/** @import { Answer, Calls, Input, Job, Request } from "../types.js" */
import { blobs, bytesOf } from "./blobs.js";
import start, { Desk, genre, isArchive, isSource, readToml, sort, venues, writeSettings } from "./engine.js";

/** Enough of a file to tell an archive by. */
const OPENING = 512;

/** @type {Desk} */
let desk;
/** @type {Promise<void> | undefined} */
let started;

/** @param {WebAssembly.Module} engine */
async function begin(engine) {
  await start({ module_or_path: engine });
  desk = new Desk();
}

/** @param {Job} job */
function load({ inputs }) {
  desk.clear();
  for (const { role, file } of inputs) {
    if (role !== "catalogue") desk.add(role, file.name, bytesOf(file));
  }
  openCatalogues(inputs);
}

/** @param {Input[]} inputs */
function openCatalogues(inputs) {
  const catalogues = inputs.filter(({ role }) => role === "catalogue");
  if (catalogues.length === blobs.size && catalogues.every(({ id }) => blobs.has(id))) return;
  desk.closeCatalogues();
  blobs.clear();
  for (const { id, file } of catalogues) blobs.set(id, file);
  try {
    for (const { id, file } of catalogues) desk.openCatalogue(file.name, id, file.size);
  } catch (error) {
    desk.closeCatalogues();
    blobs.clear();
    throw error;
  }
}

/** @type {Calls} */
const calls = {
  venues: () => JSON.parse(venues()),
  isArchive: (file) => isArchive(file.name, bytesOf(file.slice(0, OPENING))),
  isSource: (file) => isSource(bytesOf(file)),
  openCatalogues,
  genre: (file) => JSON.parse(genre(file.name, bytesOf(file))),
  sort: (pdfs) => JSON.parse(sort(JSON.stringify(pdfs))),
  readToml: (name, text) => JSON.parse(readToml(name, text)),
  writeSettings: (settings) => writeSettings(JSON.stringify(settings)),
  draw: () => desk.render("drawn"),
  learn: (strip, text) => desk.learn(strip, text),

  check(job, postpones, since) {
    load(job);
    desk.check(JSON.stringify(job.settings), postpones, true, since);
    return {
      report: JSON.parse(desk.render("json")),
      html: desk.render("sketch"),
      hasPutOff: desk.hasPutOff(),
      baseline: desk.render("baseline"),
    };
  },

  strips() {
    const strips = [];
    for (let strip = desk.takeStrip(); strip; strip = desk.takeStrip()) strips.push(strip.slice());
    return strips;
  },

  write(job, format) {
    load(job);
    // As with the command, only the HTML has the lists for a last look unasked.
    desk.check(JSON.stringify(job.settings), false, format === "html");
    return desk.render(format);
  },

  scrub(job, file, copy) {
    load(job);
    const clean = desk.scrub(JSON.stringify(job.settings), file.name, bytesOf(file), copy);
    const cleaned = { bytes: clean.bytes, ...JSON.parse(clean.summary) };
    clean.free();
    return cleaned;
  },
};

/**
 * @param {Request} request
 * @returns {Promise<Answer>}
 */
async function answer({ name, values }) {
  try {
    await started;
  } catch {
    return { refused: "deskcheck could not be loaded. Reload the page, in a browser of 2023 or later" };
  }
  try {
    return { value: Reflect.apply(calls[name], undefined, values) };
  } catch (error) {
    // The engine refuses with a plain Error. Any other kind is a panic, or the end of its memory or stack.
    const isRefusal = error instanceof Error && error.constructor === Error;
    return isRefusal ? { refused: error.message } : { crashed: true };
  }
}

// The first message is the engine.
addEventListener("message", async ({ data }) => {
  if (started) postMessage(await answer(data));
  else started = begin(data);
});
