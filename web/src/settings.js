// The settings: their form, their file, and their copy in the browser if the user asks for one.

/** @import { Settings, Venue, Waiver } from "./types.js" */
import { byId, make } from "./dom.js";
import { showProblem } from "./outcome.js";

const STORED = "deskcheck settings";
/** In milliseconds. */
const TYPING_PAUSE = 400;
const TEXTS = ["venue", "stage", "track", "title", "abstract"];
const LISTS = ["identities", "authors"];
/** The keys that name a file, which a page cannot open by itself. */
const FILES = ["abstract-file", "promises", "submitted", "submitted-appendix", "catalogues"];
/** Other spellings that a config may have. */
const ALIASES = { identity: "identities", waivers: "waiver", catalogs: "catalogues" };

const form = byId("settings", HTMLFormElement);
const remember = byId("remember", HTMLInputElement);
const field = (/** @type {string} */ name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));

/** @type {Settings} */
let settings = {};
/** @type {Venue[]} */
let venues = [];
/** @type {string | null} The venue that the paper's template suggests. */
let told = null;
let onChange = () => {};

export const current = () => structuredClone(settings);

/** @param {() => void} listener Called whenever the user changes a setting. */
export function startSettings(listener) {
  onChange = listener;
  form.onsubmit = (event) => event.preventDefault();
  let typing = 0;
  // Text counts as it is typed. To wait for the box to lose focus would redraw the page under the next click.
  form.oninput = ({ target }) => {
    if (target === remember) return store();
    if (target === field("venue")) field("track").value = "";
    const isTyped = target instanceof Element && target.matches("textarea, input:not([type=checkbox])");
    clearTimeout(typing);
    typing = setTimeout(takeForm, isTyped ? TYPING_PAUSE : 0);
  };
  addEventListener("storage", ({ key, newValue }) => {
    if (key !== STORED || !newValue) return;
    [settings, remember.checked] = [JSON.parse(newValue), true];
    fillForm();
    onChange();
  });
  try {
    const stored = localStorage.getItem(STORED);
    remember.checked = stored !== null;
    settings = JSON.parse(stored ?? "{}");
  } catch {
    remember.disabled = true;
  }
  fillForm();
}

function takeForm() {
  readForm();
  changed();
  // The other settings hold all the same.
  if (!field("page-limit").validity.valid) showProblem("The page limit must be a whole number. It was left as it was.");
}

/** @param {string} id */
export function chooseVenue(id) {
  set("venue", id);
  changed();
}

function store() {
  if (remember.disabled) return;
  if (remember.checked) localStorage.setItem(STORED, JSON.stringify(settings));
  else localStorage.removeItem(STORED);
}

function changed() {
  store();
  drawChoices();
  onChange();
}

/**
 * @param {string} key
 * @param {string | number | unknown[]} value An empty one takes the key away.
 */
function set(key, value) {
  if (Array.isArray(value) ? value.length : value) settings[key] = value;
  else delete settings[key];
}

function readForm() {
  for (const key of TEXTS) set(key, field(key).value.trim());
  for (const key of LISTS)
    set(
      key,
      field(key)
        .value.split(/[\n;]/)
        .map((line) => line.trim())
        .filter(Boolean),
    );
  if (field("page-limit").validity.valid) set("page-limit", Number(field("page-limit").value));
  if (!field("ocr").checked) set("ocr", "off");
  else if (settings.ocr === "off") set("ocr", "");
}

function fillForm() {
  if (settings.stage === "submission") delete settings.stage;
  drawChoices();
  for (const key of [...TEXTS, "page-limit"]) field(key).value = String(settings[key] ?? "");
  for (const key of LISTS) field(key).value = [settings[key] ?? []].flat().join("\n");
  field("ocr").checked = settings.ocr !== "off";
}

/**
 * A choice that a config made is offered too, whatever it is.
 * @param {"venue" | "track"} name
 * @param {[string, string][]} choices
 */
function offer(name, choices) {
  const chosen = settings[name] ?? "";
  const all = choices.some(([value]) => value === chosen) ? choices : [...choices, [chosen, chosen]];
  field(name).replaceChildren(
    ...all.map(([value = "", label = ""]) => make("option", { value, selected: value === chosen }, label)),
  );
}

function drawChoices() {
  const named = (/** @type {string | null} */ id) => venues.find((venue) => venue.id === id);
  const guess = !settings.venue && named(told)?.name;
  offer("venue", [["", guess ? `${guess} (from the template)` : "Tell it from the template"], ...venues.map(asChoice)]);
  const tracks = (named(settings.venue ?? null) ?? named(told))?.tracks ?? [];
  offer("track", [["", "The usual one"], ...tracks.map((id) => asChoice({ id, name: id }))]);

  const isFinal = settings.stage === "camera-ready";
  byId("track-field", HTMLElement).hidden = !tracks.length && !settings.track;
  byId("final-fields", HTMLElement).hidden = !isFinal;
  byId("anonymous-fields", HTMLElement).hidden = isFinal;
  byId("waivers", HTMLElement).replaceChildren(...(settings.waiver ?? []).map(waiverRow));
}

/**
 * @param {{id: string, name: string}} choice
 * @returns {[string, string]}
 */
function asChoice({ id, name }) {
  return [id, name];
}

/** @param {Waiver} waiver */
function waiverRow(waiver) {
  const what = waiver.evidence || waiver.rule;
  const undo = make(
    "button",
    { type: "button", className: "remove", ariaLabel: `Undo the waiver for ${what}` },
    "Undo",
  );
  undo.onclick = () => {
    set(
      "waiver",
      (settings.waiver ?? []).filter((other) => other !== waiver),
    );
    changed();
  };
  return make("li", {}, make("span", {}, `Waived: ${what}`), undo);
}

/** @param {Venue[]} known */
export function offerVenues(known) {
  venues = known;
  drawChoices();
}

/** @param {string | null} id The venue of the latest report. */
export function showVenue(id) {
  if (id === told) return;
  told = id;
  drawChoices();
}

/** @param {Waiver[]} waivers */
export function addWaivers(waivers) {
  set("waiver", [...(settings.waiver ?? []), ...waivers]);
  changed();
}

/** @param {string} text */
export function setAbstract(text) {
  set("abstract", text.trim());
  store();
  fillForm();
}

/**
 * Takes a config in place of the settings, but for the waivers, which add up. Returns the files that it names.
 * @param {Settings} values
 */
export function replaceSettings(values) {
  const spelled = (/** @type {string} */ key) => /** @type {Record<string, string>} */ (ALIASES)[key] ?? key;
  const earlier = settings.waiver ?? [];
  settings = Object.fromEntries(Object.entries(values).map(([key, value]) => [spelled(key), value]));
  const distinct = new Map(
    [...earlier, ...(settings.waiver ?? [])].map((one) => [[one.rule, one.evidence, one.file].join("\n"), one]),
  );
  set("waiver", [...distinct.values()]);
  store();
  fillForm();
  const profile = settings.venue?.toLowerCase().endsWith(".toml") ? [settings.venue] : [];
  return [...profile, ...FILES.flatMap((key) => settings[key] ?? [])].map(String);
}

/** Unless the user asked to keep them. Waivers go only one by one. */
export function forgetSettings() {
  told = null;
  if (!remember.checked) settings = settings.waiver ? { waiver: settings.waiver } : {};
  fillForm();
}
