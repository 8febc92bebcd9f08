// The chairs' decisions, as a log of who did what and when. Each act has a key of its own in the browser's
// storage and none is ever removed, so that tabs and co-chairs cannot write over each other.

/**
 * @typedef {"reject" | "fix" | "dismiss"} Choice
 * @typedef {object} Act
 * @property {string} key
 * @property {string} by
 * @property {number} at
 * @property {number} seen When this browser learnt of it.
 * @property {string} [id] The paper that it is about.
 * @property {Choice | ""} [choice]
 * @property {string} [comment]
 * @property {string} [version] The files that it was made on.
 * @property {string} [dismissal] What is dismissed in every paper, or with `restores` brought back.
 * @property {boolean} [restores]
 * @property {string} [undoes] The key of the act that it takes back.
 * @property {boolean} [isImported]
 * @typedef {{by: string, at: number, choice: Choice | "", comment: string, version: string}} Decision
 */

/** @type {Record<Choice, string>} */
export const CHOICES = { reject: "reject", fix: "ask to fix", dismiss: "dismiss" };

const unique = () => crypto.getRandomValues(new Uint32Array(2)).join("");

export class Decisions {
  /** @type {Map<string, Map<string, Decision>>} By paper, and then by chair. */
  byId = new Map();
  /** @type {Map<string, Act>} The latest act on each dismissal. */
  dismissals = new Map();
  isSaved = true;
  /** This browser's chair. */
  me = `chair-${unique().slice(0, 6)}`;
  /** @type {Map<string, Act>} */
  #acts = new Map();
  #folder = `deskcheck:${location.pathname.replace(/index\.html$/, "")}`;

  load() {
    try {
      this.me = this.setting("chair") || this.me;
      this.keepSetting("chair", this.me);
      for (const key of Object.keys(localStorage)) {
        if (key.startsWith(`${this.#folder} act `)) this.#note(JSON.parse(localStorage.getItem(key) ?? ""));
      }
      for (const key of [this.#folder, `${this.#folder}index.html`]) this.#noteFirstForm(key);
    } catch {
      this.isSaved = false;
    }
    this.#replay();
  }

  /** @param {string} name */
  setting(name) {
    return this.isSaved ? localStorage.getItem(`${this.#folder} ${name}`) : null;
  }

  /**
   * @param {string} name
   * @param {string} value
   */
  keepSetting(name, value) {
    try {
      localStorage.setItem(`${this.#folder} ${name}`, value);
    } catch {
      this.isSaved = false;
    }
  }

  /**
   * Logs what this chair does. An act with the key of an earlier one takes its place, as while a comment is typed.
   * @param {Partial<Act>} act
   */
  act(act) {
    const latest = [...this.#acts.values()].reduce(
      (most, { at, by }) => (by === this.me ? Math.max(most, at) : most),
      0,
    );
    const at = Math.max(Date.now(), latest + 1);
    const key = act.key ?? unique();
    this.add([{ by: this.me, at, seen: at, ...act, key }]);
    return key;
  }

  /** @param {Act[]} acts */
  add(acts) {
    for (const act of acts) {
      this.#note(act);
      this.keepSetting(`act ${act.key}`, JSON.stringify(act));
    }
    this.#replay();
  }

  /** Takes back this chair's last act, and returns it. */
  undo() {
    const undone = this.#undone();
    const isOpen = (/** @type {Act} */ act) =>
      act.by === this.me && !act.isImported && !act.undoes && !undone.has(act.key);
    const last = this.#inOrder().findLast(isOpen);
    if (last) this.act({ undoes: last.key });
    return last;
  }

  /**
   * Each chair's decision on a paper. The one that counts is first: one's own, or else the first that is known.
   * @param {string} id
   */
  on(id) {
    const rank = (/** @type {Decision} */ { by, choice }) => (choice ? 0 : 2) + (by === this.me ? 0 : 1);
    return [...(this.byId.get(id)?.values() ?? [])].sort((a, b) => rank(a) - rank(b));
  }

  /** @param {string} id */
  isContested(id) {
    return new Set(this.on(id).flatMap(({ choice }) => choice || [])).size > 1;
  }

  /** @param {string} dismissal */
  dismisses(dismissal) {
    return this.dismissals.has(dismissal) && !this.dismissals.get(dismissal)?.restores;
  }

  /** @param {Act} act */
  #note(act) {
    this.#acts.set(act.key, act);
  }

  /**
   * The first release kept only the latest state, under one key for each address of the page.
   * @param {string} name
   */
  #noteFirstForm(name) {
    /** @type {{byId?: [string, Decision & {other?: string}][], dismissed?: string[]}} */
    const stored = JSON.parse(localStorage.getItem(name) ?? "{}");
    const old = { by: this.me, at: 0, seen: 0, isImported: true };
    for (const [id, { choice, comment, version, other }] of stored.byId ?? []) {
      this.#note({ ...old, key: `${name} ${id}`, id, version, ...(choice && { choice }), ...(comment && { comment }) });
      if (!other) continue;
      const [said = "", ...rest] = other.split(": ");
      const theirs = choiceNamed(said);
      const dissent = { choice: theirs ?? /** @type {const} */ (""), comment: theirs ? rest.join(": ") : other };
      this.#note({ ...old, ...dissent, key: `${name} other ${id}`, by: "co-chair", id, version });
    }
    for (const dismissal of stored.dismissed ?? []) this.#note({ ...old, key: `${name} * ${dismissal}`, dismissal });
  }

  #inOrder() {
    return [...this.#acts.values()].sort((a, b) => a.at - b.at || a.seen - b.seen);
  }

  /** When each act was taken back that was. */
  #undone() {
    return new Map([...this.#acts.values()].filter(({ undoes }) => undoes).map(({ undoes, at }) => [undoes, at]));
  }

  #replay() {
    [this.byId, this.dismissals] = [new Map(), new Map()];
    const undone = this.#undone();
    for (const act of this.#inOrder()) {
      const undoneAt = undone.get(act.key);
      if (act.dismissal !== undefined) this.#replayDismissal(act, act.dismissal, undoneAt);
      if (act.id !== undefined) this.#replayDecision(act, act.id, undoneAt);
    }
  }

  /**
   * @param {Act} act
   * @param {string} dismissal
   * @param {number | undefined} undoneAt
   */
  #replayDismissal(act, dismissal, undoneAt) {
    this.dismissals.set(dismissal, undoneAt ? { ...act, at: undoneAt, restores: !this.dismisses(dismissal) } : act);
  }

  /**
   * An act that was taken back still moves the time on, so that a co-chair's copy of it gives way.
   * @param {Act} act
   * @param {string} id
   * @param {number | undefined} undoneAt
   */
  #replayDecision({ by, at, choice, comment, version = "" }, id, undoneAt) {
    const chairs = this.byId.get(id) ?? new Map();
    /** @type {Decision} */
    const decision = chairs.get(by) ?? { by, at, choice: "", comment: "", version };
    this.byId.set(id, chairs.set(by, decision));
    decision.at = Math.max(decision.at, undoneAt ?? at);
    if (undoneAt) return;
    if (choice !== undefined) Object.assign(decision, { choice, version });
    if (comment !== undefined) decision.comment = comment;
  }
}

/** @param {string} name */
export function choiceNamed(name) {
  const choices = /** @type {Choice[]} */ (Object.keys(CHOICES));
  return choices.find((choice) => [choice, CHOICES[choice]].includes(name.trim().toLowerCase()));
}
