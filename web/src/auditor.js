// The page's end of the worker. A worker that has crashed is replaced at the next call.

/** @import { Answer, Calls } from "./types.js" */

const NOT_LOADED = "deskcheck could not be loaded. Reload the page, in a browser of 2023 or later";

/** The engine stopped in the middle of its work. */
export class Crash extends Error {}
/** The work was called off, because something newer was asked. */
export class CalledOff extends Error {}

/** @type {Promise<[string, WebAssembly.Module]> | undefined} */
let parts;

/**
 * A worker that is started from a blob is held to the page's content security policy. The page fetches all
 * that it needs, since in Firefox its own requests would pass the service worker by.
 */
async function fetchParts() {
  const [script, engine] = await Promise.all([fetch("worker.js"), fetch("engine_bg.wasm")]);
  if (!script.ok) throw new Error(script.statusText);
  const url = URL.createObjectURL(new Blob([await script.text()], { type: "text/javascript" }));
  return /** @type {[string, WebAssembly.Module]} */ ([url, await WebAssembly.compile(await engine.arrayBuffer())]);
}

/** @type {Worker | undefined} */
let worker;
/** @type {{resolve: (value: never) => void, reject: (error: Error) => void}[]} In the order of the calls. */
const waiting = [];

/** @param {Error} cause */
function stop(cause) {
  worker?.terminate();
  worker = undefined;
  for (const { reject } of waiting.splice(0)) reject(cause);
}

/** @param {Answer} answer */
function hear(answer) {
  if ("crashed" in answer) return stop(new Crash());
  const caller = waiting.shift();
  if ("refused" in answer) caller?.reject(new Error(answer.refused));
  else caller?.resolve(/** @type {never} */ (answer.value));
}

/**
 * @template {keyof Calls} Name
 * @param {Name} name
 * @param {Parameters<Calls[Name]>} values
 * @returns {Promise<ReturnType<Calls[Name]>>}
 */
export async function call(name, ...values) {
  parts ??= fetchParts();
  const [script, engine] = await parts.catch(() => {
    parts = undefined;
    throw new Error(NOT_LOADED);
  });
  if (!worker) {
    worker = new Worker(script, { type: "module" });
    worker.postMessage(engine);
    worker.onmessage = ({ data }) => hear(data);
    worker.onerror = () => stop(new Error(NOT_LOADED));
  }
  worker.postMessage({ name, values });
  return new Promise((resolve, reject) => waiting.push({ resolve, reject }));
}

/** Ends whatever the engine is busy with. */
export function callOff() {
  if (waiting.length) stop(new CalledOff());
}
