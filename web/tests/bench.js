// The built page beside the command, on a folder of PDFs: its size, its speed, and whether the JSON is the same.
// Usage: npm run bench -- FOLDER. It fails if a report differs or the page is too large; times are only shown.

import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { audited, DIST, deskcheck, launch, sample, saved, serve } from "./browser.js";

const LARGEST_BYTES = 4e6;

const folder = resolve(process.env.INIT_CWD ?? ".", process.argv[2] ?? sample(""));
const median = (/** @type {number[]} */ values) => values.toSorted((a, b) => a - b)[values.length >> 1] ?? 0;

const loaded = readdirSync(DIST, { recursive: true, encoding: "utf8" }).filter(
  (name) => name.includes(".") && !/^(ocr|samples|catalogue)/.test(name),
);
const size = loaded.reduce((sum, name) => sum + gzipSync(readFileSync(join(DIST, name))).length, 0);

const [server, browser] = [await serve(), await launch()];
// The command has no catalogue either.
const page = await browser.newPage({ serviceWorkers: "block" });
await page.route("**/catalogue.gz", (route) => route.fulfill({ status: 404 }));
await page.goto(server.url);
await audited(page, () => page.click("#sample"));
await page.check("#remember");
await audited(page, () => page.uncheck("[name=ocr]"));

/** On a first visit: the milliseconds to the sample's verdict, and to the end of what follows it, such as the site's catalogue. */
async function fromOpening() {
  const visitor = await browser.newPage();
  await visitor.goto(server.url);
  await audited(visitor, () => visitor.click("#sample"));
  return visitor.evaluate(() => ({
    verdict: performance.getEntriesByName("verdict")[0]?.startTime ?? Number.NaN,
    end: performance.now(),
  }));
}

const times = [];
const differing = [];
for (const name of readdirSync(folder).filter((one) => one.endsWith(".pdf"))) {
  await audited(page, () => page.click("#restart"));
  await page.evaluate(() => performance.clearMarks());
  await audited(page, () => page.setInputFiles("#picker", join(folder, name)));
  const verdict = await page.evaluate(() => performance.measure("", "drop", "verdict").duration);
  const json = String((await saved(page, "JSON")).buffer);

  const start = performance.now();
  const expected = deskcheck(folder, name, "--ocr", "off", "--jobs", "1", "--no-config", "--format", "json");
  times.push({ verdict, command: performance.now() - start });
  if (json !== expected) differing.push(name);
}
const opening = await fromOpening();
await browser.close();
server.close();

const [verdict, command] = [median(times.map((time) => time.verdict)), median(times.map((time) => time.command))];
console.log(`gzipped, without the text recogniser, the catalogue and the sample: ${(size / 1e6).toFixed(2)} MB`);
console.log(
  `median from drop to verdict: ${verdict.toFixed(0)} ms; the command on one thread: ${command.toFixed(0)} ms`,
);
console.log(
  `from opening to the sample's verdict: ${opening.verdict.toFixed(0)} ms; to the end: ${opening.end.toFixed(0)} ms`,
);
console.log(`median ratio: ${median(times.map((time) => time.verdict / time.command)).toFixed(1)}`);
console.log(`the same JSON: ${times.length - differing.length} of ${times.length}`, ...differing);
process.exitCode = differing.length || !times.length || size > LARGEST_BYTES ? 1 : 0;
