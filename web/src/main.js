// The page: it takes files, and starts an audit whenever they or the settings change.

/** @import { Input, Job, Role, Waiver } from "./types.js" */
import { audit, compareWithLatest } from "./audit.js";
import { CalledOff, Crash, call, callOff } from "./auditor.js";
import { byId, download, make, printable } from "./dom.js";
import { drawFiles, inputs, remove } from "./files.js";
import { takeCatalogue, takeOne } from "./intake.js";
import * as outcome from "./outcome.js";
import * as settings from "./settings.js";

const SAMPLES = ["faulty.pdf", "faulty-appendix.pdf"];
/** The site may serve a small catalogue of the main series. */
const OWN_CATALOGUE = "catalogue.gz";
const ENDINGS = /** @type {Record<string, string>} */ ({ html: "html", markdown: "md", json: "json" });

const picker = byId("picker", HTMLInputElement);
/** The engine holds one submission at a time, so each task waits for the one before it. */
let queue = Promise.resolve();
/** Counts the changes. An audit that began before the latest one is dropped. */
let round = 0;
/** @type {Input[]} They go when the user brings files of their own. */
let samples = [];
let hasAskedForCatalogue = false;

const job = () => /** @type {Job} */ ({ inputs: inputs.map((input) => ({ ...input })), settings: settings.current() });
const isAudited = (/** @type {{role: Role}} */ { role }) => ["paper", "appendix", "supplement"].includes(role);
const nameOfAll = () => inputs.map(({ file }) => file.name).join(", ");

/**
 * @param {unknown} error
 * @param {string} name Of the files that were in hand.
 */
function complain(error, name) {
  if (error instanceof CalledOff) return;
  const cause = error instanceof Error ? error.message : String(error);
  if (!(error instanceof Crash)) return outcome.showProblem(cause);
  outcome.showProblem(
    `${name} could not be checked: a file is damaged, or needs more memory than this browser gives. Build it again, or try the deskcheck command.`,
  );
}

/** @param {() => Promise<void>} task */
function enqueue(task) {
  queue = queue.then(task).catch((error) => complain(error, nameOfAll()));
}

/** @param {boolean} isNextBuild */
function refresh(isNextBuild) {
  const own = ++round;
  document.body.classList.toggle("is-empty", !inputs.length);
  drawFiles(onChange);
  drawCopies();
  compareWithLatest(isNextBuild);
  outcome.showOutdated();
  outcome.showProgress("Checking…");
  enqueue(async () => {
    if (own !== round) return;
    try {
      if (!hasSomethingToAudit()) return outcome.showReport("");
      for await (const _ of audit(job())) {
        if (own !== round) return;
      }
      await addOwnCatalogue().catch((error) => complain(error, OWN_CATALOGUE));
    } catch (error) {
      if (own !== round) return;
      outcome.showReport("");
      complain(error, nameOfAll());
    } finally {
      if (own === round) outcome.showDone();
    }
  });
}

function hasSomethingToAudit() {
  const roles = inputs.map(({ role }) => role);
  const lacksPaper = !roles.includes("paper") && (roles.includes("appendix") || !roles.includes("supplement"));
  if (lacksPaper && roles.length) outcome.showMessage("Now drop the paper.");
  const profile = settings.current().venue;
  if (profile?.toLowerCase().endsWith(".toml") && !roles.includes("profile")) {
    outcome.showProblem(`The venue is described in ${profile}. Drop that file too, or choose another venue.`);
    return false;
  }
  return !lacksPaper;
}

function onChange() {
  outcome.clearMessages();
  refresh(false);
}

/**
 * @param {File[]} files
 * @param {Role} [role]
 * @param {boolean} [isSample]
 */
function take(files, role, isSample) {
  if (!files.length) return;
  round += 1;
  performance.mark("drop");
  outcome.clearMessages();
  outcome.showOutdated();
  outcome.showProgress("Opening…");
  enqueue(async () => {
    const isOwnPaper = !role && files.some((file) => !/\.(toml|txt|bib)$/i.test(file.name));
    if (isOwnPaper) samples.splice(0).forEach(remove);
    const earlier = [...inputs];
    for (const file of files) await takeOne(file, earlier, role).catch((error) => complain(error, file.name));
    if (isSample) samples = inputs.filter((input) => !earlier.includes(input));
    outcome.revealNextVerdict();
    refresh(earlier.some((input) => isAudited(input) && !inputs.includes(input)));
  });
}

/** After the first verdict, since it is larger than all the rest. */
async function addOwnCatalogue() {
  if (hasAskedForCatalogue) return;
  hasAskedForCatalogue = true;
  const response = await fetch(OWN_CATALOGUE).catch(() => undefined);
  if (!response?.ok) return;
  outcome.showProgress("Loading the list of publications…");
  await takeCatalogue(new File([await response.blob()], OWN_CATALOGUE));
  refresh(false);
}

/** @param {Role} [role] */
function pick(role) {
  picker.dataset.role = role ?? "";
  picker.click();
}

async function trySample() {
  const fetched = async (/** @type {string} */ name) => new File([await (await fetch(`samples/${name}`)).blob()], name);
  take(await Promise.all(SAMPLES.map(fetched)), undefined, true);
}

function startOver() {
  callOff();
  [inputs.length, hasAskedForCatalogue] = [0, false];
  settings.forgetSettings();
  onChange();
  byId("choose", HTMLElement).focus();
}

/** @param {string} format */
function downloadReport(format) {
  enqueue(async () => {
    const name = inputs.find(isAudited)?.file.name.replace(/\.\w+$/, "");
    download(`${name}-report.${ENDINGS[format]}`, await call("write", job(), format));
  });
}

/** @param {File} file */
function downloadCopy(file) {
  enqueue(async () => {
    const name = `${file.name.replace(/(\.tar)?\.\w+$/i, "")}-clean.${(await call("isArchive", file)) ? "zip" : "pdf"}`;
    outcome.showProgress(`Cleaning ${file.name}…`);
    const cleaned = await call("scrub", job(), file, name).finally(outcome.showDone);
    download(name, cleaned.bytes);
    outcome.showCleaned(name, cleaned);
  });
}

function drawCopies() {
  // A final PDF should have its title and authors, which cleaning takes out.
  const isFinal = settings.current().stage === "camera-ready";
  const isCleanable = (/** @type {Input} */ input) => isAudited(input) && !(isFinal && /\.pdf$/i.test(input.file.name));
  const button = (/** @type {{file: File}} */ { file }) =>
    make("button", { onclick: () => downloadCopy(file) }, `Clean copy of ${file.name}`);
  byId("copies", HTMLElement).replaceChildren(...inputs.filter(isCleanable).map(button));
}

/** @param {HTMLElement} button */
function askForReason(button) {
  /** @type {Omit<Waiver, "reason">[]} */
  const wanted = JSON.parse(button.dataset.waivers ?? "[]");
  const [dialog, reason] = [byId("waiving", HTMLDialogElement), byId("reason", HTMLInputElement)];
  byId("waiving-what", HTMLElement).replaceChildren(
    printable(wanted.map(({ evidence, rule }) => evidence || `Every finding of ${rule}`).join(", ")),
  );
  [reason.value, dialog.returnValue] = ["", ""];
  dialog.onclose = () => {
    if (dialog.returnValue !== "waive") return;
    settings.addWaivers(
      wanted.map(({ file, ...rest }) => ({ ...rest, ...(file && { file }), reason: reason.value.trim() })),
    );
  };
  dialog.showModal();
}

/** @type {Record<string, () => void>} By the id of the button. */
const ACTIONS = {
  choose: () => pick(),
  "load-settings": () => pick(),
  "add-reviewed": () => pick("reviewed"),
  "add-catalogue": () => pick("catalogue"),
  sample: () => trySample().catch(() => outcome.showProblem("The sample could not be loaded. Reload the page.")),
  restart: startOver,
  "save-settings": () =>
    enqueue(async () => download("deskcheck.toml", await call("writeSettings", settings.current()))),
};

addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLButtonElement)) return;
  if (target.dataset.waivers) askForReason(target);
  else if (target.dataset.venue) settings.chooseVenue(target.dataset.venue);
  else if (target.dataset.format) downloadReport(target.dataset.format);
  else ACTIONS[target.id]?.();
});
picker.onchange = () => {
  take([...(picker.files ?? [])], /** @type {Role | undefined} */ (picker.dataset.role || undefined));
  [picker.value, picker.dataset.role] = ["", ""];
};
addEventListener("dragover", (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  document.body.classList.add("is-dragging");
});
addEventListener("dragleave", () => document.body.classList.remove("is-dragging"));
addEventListener("drop", (event) => {
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  document.body.classList.remove("is-dragging");
  take([...event.dataTransfer.files]);
});

settings.startSettings(onChange);
enqueue(async () => {
  settings.offerVenues(await call("venues"));
  byId("loading", HTMLElement).hidden = true;
  document.body.dataset.state ??= "ready";
  // Without it the page works until it is closed.
  navigator.serviceWorker?.register("offline.js").catch(() => {});
});
