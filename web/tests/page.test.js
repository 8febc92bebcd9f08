// An author's jobs, done on the built page. Every test also shows that no request leaves its origin.

/** @import { Page } from "playwright-core" */
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import axe from "axe-core";
import { add, audited, deskcheck, launch, sample, saved, scratch, seeded, serve } from "./browser.js";
import { file, pdf, renamed, tar } from "./files.js";

const browser = await launch();
after(() => browser.close());

/**
 * @param {string} name
 * @param {(page: Page, server: Awaited<ReturnType<typeof serve>>) => Promise<void>} job
 * @param {import("playwright-core").BrowserContextOptions} [options]
 */
function onPage(name, job, options) {
  test(name, async (t) => {
    const [server, context] = [await serve(), await browser.newContext(options)];
    t.after(() => context.close().finally(server.close));
    /** @type {string[]} */
    const faults = [];
    context.on("request", (request) => {
      const isOwn =
        request
          .url()
          .replace(/^blob:/, "")
          .startsWith(new URL(server.url).origin) || request.url().startsWith("data:");
      if (!isOwn || request.method() !== "GET") faults.push(request.url());
    });
    const page = await context.newPage();
    page.on("pageerror", (error) => faults.push(error.message));
    await page.goto(server.url);
    await page.waitForSelector("body[data-state=ready]");
    await job(page, server);
    assert.deepEqual(faults, []);
    assert.deepEqual(
      server.requests.filter((line) => !/^GET [\w/.-]+$/.test(line)),
      [],
    );
  });
}

const verdict = (/** @type {Page} */ page) => page.innerText("#report h1");
const shown = (/** @type {Page} */ page) => page.innerText("#report");
const roles = (/** @type {Page} */ page) =>
  page.$$eval("#files li", (rows) =>
    rows
      .map(
        (row) => `${row.firstChild?.textContent} ${row.querySelector("select")?.value ?? row.children[1]?.textContent}`,
      )
      .sort(),
  );

/**
 * @param {Page} page
 * @param {string} name
 * @param {string} value
 */
function type(page, name, value) {
  return audited(page, () => page.fill(`#settings [name=${name}]`, value));
}

onPage("the sample gives the command's report, with marks and filters", async (page, server) => {
  await audited(page, () => page.click("#sample"));
  assert.match(await verdict(page), /^Fail/);
  assert.ok((await page.locator("#report .close-up").count()) > 0);
  const all = await page.locator("article:visible").count();
  await page.uncheck("#report [name=error]");
  assert.ok((await page.locator("article:visible").count()) < all);

  await audited(page, () => page.uncheck("[name=ocr]"));
  const call = ["faulty.pdf", "faulty-appendix.pdf", "--ocr", "off", "--no-config", "--format"];
  for (const [button, format] of Object.entries({ JSON: "json", Markdown: "markdown" })) {
    assert.equal(String((await saved(page, button)).buffer), deskcheck(sample(""), ...call, format));
  }
  assert.match(String((await saved(page, "Report")).buffer), /<title>fail:.*data:image\/jpeg/s);
  assert.deepEqual(
    server.requests.filter((line) => line.includes("/ocr/")),
    [],
  );
});

onPage("files dropped in any order find their roles, which the user can correct", async (page) => {
  const code = file("code.tar", tar({ "run.sh": "cd /home/aquillon/wren\n" }));
  const files = [renamed("a.pdf", "appendix.pdf"), code, renamed("b.pdf", "paper.pdf")].map(({ name, buffer }) => ({
    name,
    bytes: [...buffer],
  }));
  await audited(page, () =>
    page.evaluate((dropped) => {
      const dataTransfer = new DataTransfer();
      for (const { name, bytes } of dropped) dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }, files),
  );
  assert.deepEqual(await roles(page), ["a.pdf appendix", "b.pdf paper", "code.tar Supplement"]);
  assert.match(await shown(page), /aquillon/);
  await audited(page, () => page.getByLabel("What a.pdf is").selectOption("paper"));
  assert.match(await page.innerText("#problems"), /swapped/);
  await audited(page, () => page.getByLabel("What a.pdf is").selectOption("appendix"));
  await audited(page, () => page.getByLabel("Remove code.tar").click());
  assert.match(await verdict(page), /^Pass/);
});

onPage("settings change the verdict without a new drop", async (page) => {
  await add(page, [sample("paper.pdf"), sample("appendix.pdf")]);
  assert.match(await page.innerText("[name=venue] option:checked"), /MLSys.*from the template/);
  await type(page, "page-limit", "1");
  assert.match(await shown(page), /pages\/body-limit/);
  await type(page, "page-limit", "");
  await type(page, "identities", "Wrenlock");
  assert.match(await shown(page), /anonymity\/known-identity/);
  await audited(page, () => page.selectOption("[name=venue]", "iclr-2026"));
  assert.match(await shown(page), /format\/template/);
});

onPage("a camera-ready is compared with the system's entries and the reviewed version", async (page) => {
  await add(page, sample("camera-ready.pdf"));
  await audited(page, () => page.selectOption("[name=stage]", "camera-ready"));
  await type(page, "title", "Another Title");
  await type(page, "authors", "Ada Kim");
  await type(page, "abstract", "We count sheep.");
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.click("#add-reviewed")]);
  await audited(page, () => chooser.setFiles(sample("paper.pdf")));
  const rules = await page.locator("article h3 code").allInnerTexts();
  for (const rule of ["title", "authors", "abstract", "new-claim"])
    assert.ok(rules.includes(`final/${rule}`), `${rule} in ${rules}`);
});

onPage("the sample goes when the user's own paper comes", async (page) => {
  await audited(page, () => page.click("#sample"));
  await add(page, sample("paper.pdf"));
  assert.deepEqual(await roles(page), ["paper.pdf paper"]);
});

onPage("a bad file or catalogue is refused alone", async (page) => {
  await add(page, [sample("paper.pdf"), sample("appendix.pdf")]);
  const cutOff = readFileSync(sample("appendix.pdf")).subarray(0, 5000);
  for (const bad of [file("appendix.pdf", cutOff), file("refs.bib", "none"), file("a.toml", "venue = 'mlsis'")]) {
    await add(page, bad);
    assert.ok((await page.innerText("#problems")).includes(bad.name), bad.name);
    assert.deepEqual(await roles(page), ["appendix.pdf appendix", "paper.pdf paper"]);
    assert.match(await verdict(page), /^Pass/);
  }
});

onPage("the user is asked what an unclear file replaces, and a corrected archive replaces its own", async (page) => {
  const code = (/** @type {string} */ name) => file(name, tar({ "run.py": "print(1)\n" }));
  /** @type {(name: string, dropped: ReturnType<typeof file>) => Promise<void>} */
  const answering = (name, dropped) =>
    audited(page, async () => {
      await page.setInputFiles("#picker", dropped);
      await page.getByRole("button", { name }).click();
    });
  await add(page, [renamed("main.pdf", "paper.pdf"), code("code.tar")]);
  await answering("in place of main.pdf", renamed("main_with_appendix_v2.pdf", "faulty.pdf"));
  await add(page, code("code-clean.tar"));
  await answering("A further supplement", code("data.tar"));
  const expected = ["code-clean.tar Supplement", "data.tar Supplement", "main_with_appendix_v2.pdf paper"];
  assert.deepEqual(await roles(page), expected);
});

onPage("the reviewed appendix leaves the reviewed paper, and a final PDF is not cleaned", async (page) => {
  await add(page, sample("camera-ready.pdf"));
  await audited(page, () => page.selectOption("[name=stage]", "camera-ready"));
  for (const name of ["paper.pdf", "appendix.pdf"]) {
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.click("#add-reviewed")]);
    await audited(page, () => chooser.setFiles(sample(name)));
  }
  assert.deepEqual(await roles(page), [
    "appendix.pdf reviewed-appendix",
    "camera-ready.pdf paper",
    "paper.pdf reviewed",
  ]);
  assert.equal(await page.locator("#copies button").count(), 0);
});

onPage("names may have commas, a bad limit freezes nothing, and filters stay", async (page) => {
  await add(page, sample("paper.pdf"));
  await page.uncheck("#report [name=note]");
  await type(page, "page-limit", "4.5");
  assert.match(await page.innerText("#problems"), /whole number/);
  await type(page, "identities", "Ada Kim, Wrenlock");
  assert.match(await shown(page), /anonymity\/known-identity/);
  assert.equal(await page.isChecked("#report [name=note]"), false);
});

onPage("a second tab keeps the first one's waivers", async (page, server) => {
  await add(page, sample("faulty.pdf"));
  await page.check("#remember");
  const second = await page.context().newPage();
  await second.goto(server.url);
  await add(second, sample("faulty.pdf"));
  await page.getByRole("button", { name: "Waive" }).first().click();
  await page.keyboard.type("Known");
  await audited(page, () => page.keyboard.press("Enter"));
  await type(second, "identities", "Ada Kim");
  assert.match(await page.evaluate(() => Object.values(localStorage).join()), /Known.*Ada Kim|Ada Kim.*Known/);
});

onPage(
  "the site's own catalogue is used after the verdict",
  async (page) => {
    const folder = scratch();
    writeFileSync(
      join(folder, "a.bib"),
      "@article{a, title={Counting Sheep}, booktitle={ICML}, author={Ada Kim}, year=2020}",
    );
    deskcheck(folder, "catalogue", "build", "a.bib", "--small", "-o", "small.gz");
    await page.route("**/catalogue.gz", (route) => route.fulfill({ path: join(folder, "small.gz") }));
    await add(page, sample("paper.pdf"));
    assert.match(await shown(page), /0 confirmed/);
  },
  { serviceWorkers: "block" },
);

onPage("after any sequence of drops, the report is the command's for the files shown", async (page) => {
  const folder = scratch();
  const random = seeded(7);
  const contents = ["paper.pdf", "faulty.pdf", "appendix.pdf", "faulty-appendix.pdf"].map((name) =>
    readFileSync(sample(name)),
  );
  contents.push(Buffer.from("%PDF-1.4 cut off"));
  await add(page, sample("paper.pdf"));
  await audited(page, () => page.uncheck("[name=ocr]"));
  writeFileSync(join(folder, "paper.pdf"), readFileSync(sample("paper.pdf")));
  await page.evaluate(() =>
    setInterval(() => document.querySelector("#asking[open] button")?.closest("button")?.click(), 50),
  );
  for (let drop = 0; drop < 12; drop += 1) {
    const dropped = file(`${random(["main", "appendix", "supp", "final"])}-${drop}.pdf`, random(contents));
    writeFileSync(join(folder, dropped.name), dropped.buffer);
    await add(page, dropped);
    const names = (await roles(page)).sort((a, b) => b.split(" ")[1]?.localeCompare(a.split(" ")[1] ?? "") ?? 0);
    const call = [...names.map((row) => row.split(" ")[0] ?? ""), "--ocr", "off", "--no-config", "--format", "json"];
    assert.equal(String((await saved(page, "JSON")).buffer), deskcheck(folder, ...call), names.join());
  }
});

onPage("its advice names no flag or command", async (page) => {
  await audited(page, () => page.click("#sample"));
  assert.match(await shown(page), /Download a clean copy/);
  assert.doesNotMatch(await shown(page), / \(?--[a-z]|deskcheck (scrub|fit)/);
});

onPage("a catalogue is read where it lies", async (page) => {
  const folder = scratch();
  const cited =
    "title={Thin matrices suffice for fine-tuning}, author={P. Ashgrove and L. Tennimore and S. Ubaldi-Wren}";
  writeFileSync(join(folder, "known.bib"), `@article{a, ${cited}, year=2022}`);
  deskcheck(folder, "catalogue", "build", "known.bib", "-o", "known.index");
  await add(page, [sample("paper.pdf"), join(folder, "known.index")]);
  const { rules } = JSON.parse(String((await saved(page, "JSON")).buffer));
  const expected = JSON.parse(deskcheck(folder, sample("paper.pdf"), "--catalogue", "known.index", "--format", "json"));
  const notFound = (/** @type {{id: string}} */ rule) => rule.id === "references/not-found";
  assert.deepEqual(rules.find(notFound), expected.rules.find(notFound));
  assert.match(rules.find(notFound).reason, /^1 confirmed/);
});

onPage("a waiver is saved in a config that the page and the command both load", async (page) => {
  await add(page, sample("faulty.pdf"));
  await page.locator("article", { hasText: "anonymity/url" }).getByRole("button", { name: "Waive" }).first().click();
  await page.keyboard.type('Not "ours"');
  await audited(page, () => page.keyboard.press("Enter"));
  assert.match(await shown(page), /anonymity\/url: Not "ours"/);
  const config = await saved(page, "Save settings");

  const folder = scratch();
  writeFileSync(join(folder, config.name), config.buffer);
  const report = JSON.parse(deskcheck(folder, sample("faulty.pdf"), "--config", config.name, "--format", "json"));
  assert.equal(report.waived[0].rule, "anonymity/url");

  await audited(page, () => page.click("#restart"));
  await add(page, [renamed("faulty.pdf", "faulty.pdf"), file("deskcheck.toml", "venue = 'mlsys'")]);
  assert.match(await shown(page), /Not "ours"/);
  await audited(page, () => page.getByLabel("Undo the waiver").first().click());
  assert.doesNotMatch(await shown(page), /Not "ours"/);
  await add(page, file(config.name, `\ufeff${String(config.buffer).replaceAll("\n", "\r\n")}`));
  assert.match(await shown(page), /Not "ours"/);
});

onPage("names are kept only if the user asks", async (page) => {
  const afterReload = async () => {
    await page.reload();
    await add(page, sample("paper.pdf"));
    return page.inputValue("[name=identities]");
  };
  await add(page, sample("paper.pdf"));
  await type(page, "identities", "Ada Kim");
  assert.equal(await page.evaluate(() => localStorage.length), 0);
  assert.equal(await afterReload(), "");
  await type(page, "identities", "Ada Kim");
  await page.check("#remember");
  assert.equal(await afterReload(), "Ada Kim");
  await page.uncheck("#remember");
  assert.equal(await page.evaluate(() => localStorage.length), 0);
});

onPage("the next build shows what was fixed and what is new", async (page) => {
  await add(page, renamed("main.pdf", "faulty.pdf"));
  await add(page, renamed("main (1).pdf", "paper.pdf"));
  assert.deepEqual(await roles(page), ["main (1).pdf paper"]);
  assert.match(await page.innerText(".changes h2"), /\d new, [1-9]\d* fixed, 0 still there/);
  await add(page, renamed("other.pdf", "faulty.pdf"));
  assert.match(await page.innerText(".changes h2"), /[1-9]\d+ new, \d fixed/);
});

onPage("clean copies of a paper and of an archive lose what was hidden", async (page) => {
  await add(page, [
    renamed("faulty.pdf", "faulty.pdf"),
    file("code.tar", tar({ "run.py": "print(1)\n", ".DS_Store": "x" })),
  ]);
  assert.match(await shown(page), /anonymity\/metadata/);
  const copies = [await saved(page, "Clean copy of faulty.pdf"), await saved(page, "Clean copy of code.tar")];
  await audited(page, () => page.click("#restart"));
  await add(page, copies);
  assert.deepEqual(await roles(page), ["code-clean.zip Supplement", "faulty-clean.pdf paper"]);
  assert.doesNotMatch(await shown(page), /anonymity\/metadata|DS_Store/);
});

onPage("a screenshot is read after the verdict has been shown", async (page) => {
  const jpeg = await page.evaluate(() => {
    const pen = Object.assign(document.createElement("canvas"), { width: 600, height: 60 }).getContext("2d");
    if (!pen) throw new Error("no canvas");
    pen.fillRect(0, 0, 600, 60);
    Object.assign(pen, { fillStyle: "white", font: "24px sans-serif" }).fillText(
      "aquillon@node17:~$ make plots",
      20,
      38,
    );
    return pen.canvas.toDataURL("image/jpeg").split(",")[1] ?? "";
  });
  const early = page.waitForFunction(() => document.querySelector("#report")?.textContent?.includes("No error so far"));
  await add(page, file("shot.pdf", pdf("A terminal follows.", Buffer.from(jpeg, "base64"))));
  await early;
  assert.match(await shown(page), /aquillon@node/);
  assert.doesNotMatch(await shown(page), /being read/);
});

onPage("a bad file is named, text stays text, and the page goes on", async (page) => {
  const cutOff = readFileSync(sample("paper.pdf")).subarray(0, 5000);
  for (const bad of [file("cut.pdf", cutOff), file("<img src=x>.docx", "<html>"), file("deskcheck.toml", "venu = 1")]) {
    await add(page, bad);
    assert.ok((await page.innerText("#problems")).includes(bad.name), bad.name);
  }
  await add(page, file("<b>x.pdf", pdf("TODO <img src=x id=planted> write to ada.kim@quoll.edu")));
  assert.match(await shown(page), /<b>x\.pdf/);
  assert.equal(await page.locator("#planted, img[src=x]").count(), 0);
});

onPage("after a crash of the engine the file is named, and the next audit works", async (page) => {
  // The engine's memory runs out once, as it does on a small phone.
  await page.workers()[0]?.evaluate(() => {
    Reflect.get(self, "FileReaderSync").prototype.readAsArrayBuffer = () => new ArrayBuffer(1100 << 20);
  });
  await add(page, renamed("heavy.pdf", "paper.pdf"));
  assert.match(await page.innerText("#problems"), /heavy\.pdf could not be checked.*memory/);
  await add(page, [sample("paper.pdf"), sample("appendix.pdf")]);
  assert.match(await verdict(page), /^Pass/);
});

onPage("the policy keeps the page and its worker from another origin", async (page) => {
  const other = await serve();
  after(other.close);
  const reach = (/** @type {string} */ url) =>
    fetch(url, { mode: "no-cors" }).then(
      () => "reached",
      () => "refused",
    );
  assert.equal(await page.evaluate(reach, other.url), "refused");
  assert.equal(await page.workers()[0]?.evaluate(reach, other.url), "refused");
  assert.deepEqual(other.requests, []);
});

onPage("once loaded it works with the server gone", async (page, server) => {
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  server.close();
  await page.reload();
  await audited(page, () => page.click("#sample"));
  assert.match(await verdict(page), /^Fail/);
});

for (const [colorScheme, width] of /** @type {const} */ ([
  ["light", 1280],
  ["dark", 360],
])) {
  onPage(
    `a screen reader and a keyboard can use it, ${colorScheme} at ${width} pixels`,
    async (page) => {
      const faults = async () => {
        await page.evaluate(axe.source);
        /** @type {axe.AxeResults} */
        const { violations } = await page.evaluate("axe.run({ preload: false })");
        return violations.map(({ id, nodes }) => `${id}: ${nodes[0]?.html}`);
      };
      assert.deepEqual(await faults(), []);
      await audited(page, async () => {
        for (const key of ["Tab", "Tab", "Enter"]) await page.keyboard.press(key);
      });
      assert.match(await page.innerText("#status"), /fail/);
      assert.deepEqual(await faults(), []);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
    },
    { colorScheme, viewport: { width, height: 800 } },
  );
}
