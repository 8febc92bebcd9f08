// A chair's decisions on a batch's index.html.

/** @import { Page } from "playwright-core" */
import assert from "node:assert/strict";
import { copyFileSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { deskcheck, launch, ROOT, sample, saved, scratch, seeded } from "./browser.js";
import { file } from "./files.js";

const browser = await launch();
after(() => browser.close());

function conference() {
  const folder = scratch();
  mkdirSync(join(folder, "in"));
  const upload = (/** @type {string} */ name, /** @type {string} */ source) =>
    copyFileSync(sample(source), join(folder, "in", name));
  upload("1.pdf", "paper.pdf");
  upload("1-appendix.pdf", "appendix.pdf");
  upload("2.pdf", "faulty.pdf");
  upload("3.pdf", "camera-ready.pdf");
  const run = () => deskcheck(folder, "batch", "in", "-o", "out", "--ocr", "off");
  run();
  return { upload, run, url: pathToFileURL(join(folder, "out/index.html")).href };
}

/** @param {string} url */
async function open(url) {
  const page = await browser.newPage();
  await page.goto(url);
  return page;
}

/** Each row's id and decision. */
const rows = (/** @type {Page} */ page) =>
  page.$$eval("#papers tr", (all) =>
    all.map((row) => `${row.firstChild?.textContent} ${row.lastChild?.textContent}`.trim()),
  );

/**
 * @param {Page} page
 * @param {ReturnType<typeof file>} csv
 */
async function imported(page, csv) {
  await page.setInputFiles("#import", csv);
  return page.locator("#status", { hasText: csv.name }).innerText();
}

test("a chair filters, decides by keyboard, reloads, reruns, exports and imports", async () => {
  const { upload, run, url } = conference();
  const page = await open(url);
  await page.click("#tier-reject");
  assert.deepEqual(await rows(page), ["2", "3"]);

  await page.click("#start");
  await page.waitForFunction(() => document.querySelector("img")?.naturalWidth);
  await page.keyboard.press("c");
  await page.keyboard.type("=named, twice");
  for (const key of ["Enter", "r", "j", "f", "Escape"]) await page.keyboard.press(key);
  await page.click("#tier-reject");
  await page.reload();
  const decided = ["2 Reject · =named, twice", "3 Ask to fix", "1"];
  assert.deepEqual(await rows(page), decided);

  const csv = await saved(page, "Export decisions");
  assert.match(String(csv.buffer), /"'=named, twice"/);
  const coChair = await open(url);
  assert.match(await imported(coChair, csv), /2 read/);
  assert.deepEqual(await rows(coChair), decided);
  assert.match(await imported(coChair, file("other.csv", "Mine\r\nID;Decision\r\n2;Dismiss\r\n")), /1 differ/);
  assert.match(await imported(coChair, file("odd.csv", "id,decision\n1,maybe\n")), /not imported.*maybe/);

  upload("3.pdf", "camera-ready-debris.pdf");
  run();
  await page.reload();
  await page.selectOption("[name=decision]", "stale");
  assert.deepEqual(await rows(page), ["3 Ask to fix · stale: the file has changed since"]);
});

test("a finding is dismissed in every paper, and can be brought back", async () => {
  const page = await open(conference().url);
  const first = () => page.innerText("#papers tr td:nth-child(3) p");
  const before = await first();
  await page.click("#start");
  const asked = new Promise((resolve) =>
    page.once("dialog", (dialog) => dialog.accept().then(() => resolve(dialog.message()))),
  );
  await page.click("#dismiss-kind");
  assert.match(String(await asked), /Papers that have it: 2\. Dismissing it moves none/);
  await page.click("#close");
  await page.reload();
  assert.notEqual(await first(), before);
  await page.getByRole("button", { name: "Bring back" }).click();
  assert.equal(await first(), before);
});

test("a note follows the decision, and only decided papers are mailed", async () => {
  const page = await open(conference().url);
  await page.click("#start");
  await page.dblclick("#reject");
  await page.fill("#comment", "Names stand in the text.");
  const note = await page.innerText("#note");
  assert.match(
    note,
    /^Dear authors,\s+Submission 2, .* is rejected without review, for this:\s+• .*Names stand in the text/s,
  );
  assert.doesNotMatch(note, /deskcheck|--[a-z]|authors' own upload/);
  await page.reload();
  assert.match(await page.innerText("#review-title"), /^2:/);
  await page.goBack();
  assert.deepEqual(await rows(page), ["2 Reject · Names stand in the text.", "3", "1"]);
  assert.equal(String((await saved(page, "Export notes for a mail merge")).buffer).match(/Dear authors/g)?.length, 1);
  await page.fill("[name=search]", "1");
  assert.deepEqual(await rows(page), ["1"]);
});

test("what the first release kept in the browser and exported carries over", async () => {
  const page = await open(conference().url);
  const stored = readFileSync(join(ROOT, "tests/stored/second-release/decisions.json"), "utf8");
  await page.evaluate((text) => localStorage.setItem(`deskcheck:${location.pathname}`, text), stored);
  await page.reload();
  await page.setInputFiles("#import", join(ROOT, "tests/stored/second-release/decisions.csv"));
  await page.locator("#status", { hasText: "2 read" }).waitFor();
  assert.deepEqual(await rows(page), [
    "2 Reject · named · co-chair: dismiss: a third party",
    "3 Ask to fix · header",
    "1",
  ]);
  assert.equal(await page.getByRole("button", { name: "Bring back" }).count(), 2);
});

test("two tabs lose nothing, whatever is decided, undone, dismissed, imported or reloaded", async () => {
  const { url } = conference();
  const context = await browser.newContext();
  const tabs = [await context.newPage(), await context.newPage()];
  const random = seeded(11);
  /** @type {{id?: string, choice?: string}[]} This chair's acts that stand. */
  const acts = [];
  const dissents = [];
  for (const tab of tabs) tab.on("dialog", (dialog) => dialog.accept());
  for (const tab of tabs) await tab.goto(url);
  for (let step = 0; step < 40; step += 1) {
    const [tab, id] = [random(tabs), random(["1", "2", "3"])];
    const deed = random(["reject", "fix", "dismiss", "undo", "dismiss-kind", "import", "reload"]);
    if (deed === "reload") await tab.reload();
    if (deed === "import") {
      dissents.push(`other${step}`);
      await imported(tab, file(`${step}.csv`, `id,decision,comment,by\n${id},,seen,other${step}\n`));
    }
    if (["reload", "import"].includes(deed)) continue;
    await tab.click(`button.open[value="${id}"]`);
    const isNew = acts.findLast((act) => act.id === id)?.choice !== deed;
    if (await tab.isEnabled(`#${deed}`)) {
      await tab.click(`#${deed}`);
      if (deed === "undo") acts.pop();
      else if (isNew) acts.push(deed === "dismiss-kind" ? {} : { id, choice: deed });
    }
    await tab.click("#close");
  }
  const last = random(tabs);
  await last.reload();
  for (const row of await rows(last)) {
    const choice = acts.findLast(({ id }) => id === row[0])?.choice;
    assert.equal(/^\d (Reject|Ask to fix|Dismiss)/.exec(row)?.[1]?.toLowerCase().replace("ask to ", ""), choice, row);
  }
  assert.equal(await last.getByRole("button", { name: "Bring back" }).count(), acts.filter(({ id }) => !id).length);
  const csv = String((await saved(last, "Export decisions")).buffer);
  assert.ok(dissents.length && dissents.every((by) => csv.includes(`"${by}"`)));
});
