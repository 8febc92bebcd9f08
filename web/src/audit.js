// One audit as the user sees it: the verdict at once, then the pages, then the screenshots.

/** @import { Checked, Job } from "./types.js" */
import { call } from "./auditor.js";
import { showProgress, showReport } from "./outcome.js";
import { recognise } from "./screenshots.js";
import { showVenue } from "./settings.js";

/** @type {string | undefined} The baseline of the latest audit that came to its end. */
let latest;
/** @type {string | undefined} That of the build before this one, under the same settings. */
let before;

/** @param {boolean} isNextBuild */
export function compareWithLatest(isNextBuild) {
  before = isNextBuild ? (latest ?? before) : undefined;
  latest = undefined;
}

/**
 * It yields between its steps, and is dropped there when something newer has been asked.
 * @param {Job} job
 */
export async function* audit(job) {
  const names = job.inputs.map(({ file }) => file.name).join(", ");
  showProgress(`Checking ${names}…`);
  let checked = await call("check", job, true, before);
  yield;
  show(checked, checked.html);
  performance.mark("verdict");

  showProgress(checked.hasPutOff ? "Drawing the pages; the screenshots are still to be read…" : "Drawing the pages…");
  const drawn = await call("draw");
  yield;
  show(checked, drawn);
  if (!checked.hasPutOff) return;

  showProgress("Looking for text in the screenshots…");
  checked = await call("check", job, false, before);
  const strips = await call("strips");
  for (const [done, strip] of strips.entries()) {
    yield;
    showProgress(`Reading screenshot ${done + 1} of ${strips.length}…`, done / strips.length);
    await call("learn", strip, await recognise(strip));
  }
  yield;
  if (strips.length) checked = await call("check", job, false, before);
  const complete = await call("draw");
  yield;
  show(checked, complete);
}

/**
 * @param {Checked} checked
 * @param {string} html
 */
function show({ report, hasPutOff, baseline }, html) {
  if (!hasPutOff) latest = baseline;
  showReport(html, report, hasPutOff);
  showVenue(report.venue);
}
