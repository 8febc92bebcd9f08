// What the browser tests share: Chromium, a loopback server for the built page, and the command.

/** @import { Page } from "playwright-core" */
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { delimiter, extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const DIST = join(ROOT, "web/dist");
export const COMMAND = process.env.DESKCHECK ?? join(ROOT, "target/debug/deskcheck");
/** As on GitHub Pages, the page is not at the top of its site. */
const FOLDER = "/deskcheck/";
/** @type {Record<string, string>} */
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

export const sample = (/** @type {string} */ name) => join(ROOT, "sample_pdfs", name);

export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), "deskcheck-"));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/**
 * @param {string} cwd
 * @param {string[]} words
 */
export function deskcheck(cwd, ...words) {
  const { error, stdout, stderr } = spawnSync(COMMAND, words, { cwd, encoding: "utf8", maxBuffer: 1 << 28 });
  if (error) throw error;
  return stdout || stderr;
}

export function launch() {
  const candidates = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? candidates.find(existsSync);
  if (!executablePath) throw new Error("chromium is not on the PATH. Install it, or set CHROMIUM");
  return chromium.launch({ executablePath });
}

/** Serves web/dist, and notes each request as "GET /path". */
export async function serve() {
  /** @type {string[]} */
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(`${request.method} ${request.url}`);
    const path = new URL(request.url ?? "", "http://localhost").pathname;
    const file = join(DIST, path.slice(FOLDER.length) || "index.html");
    if (!path.startsWith(FOLDER) || !existsSync(file)) return void response.writeHead(404).end();
    response
      .writeHead(200, { "content-type": TYPES[extname(file)] ?? "application/octet-stream" })
      .end(readFileSync(file));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", () => resolve(undefined)));
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  const close = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${port}${FOLDER}`, requests, close };
}

/**
 * Does something that starts an audit, and waits for its end.
 * @param {Page} page
 * @param {() => Promise<unknown>} action
 */
export async function audited(page, action) {
  await page.evaluate(() => document.body.removeAttribute("data-state"));
  await action();
  await page.waitForSelector("body[data-state=done]", { timeout: 300_000 });
}

/**
 * @param {Page} page
 * @param {Parameters<Page["setInputFiles"]>[1]} files
 */
export const add = (page, files) => audited(page, () => page.setInputFiles("#picker", files));

/**
 * Presses a button, and returns the file that it downloads.
 * @param {Page} page
 * @param {string} name
 */
export async function saved(page, name) {
  const [download] = await Promise.all([
    page.waitForEvent("download", { timeout: 120_000 }),
    page.getByRole("button", { name, exact: true }).click(),
  ]);
  return { name: download.suggestedFilename(), mimeType: "", buffer: readFileSync(await download.path()) };
}

/**
 * Draws from lists, the same way for the same seed.
 * @param {number} seed
 */
export function seeded(seed) {
  let state = seed;
  return /** @type {<T>(from: T[]) => T} */ (
    (from) => {
      state = (state * 48271) % 2147483647;
      return /** @type {never} */ (from[state % from.length]);
    }
  );
}
