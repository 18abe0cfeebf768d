// The playhead holds the frames that Python drew, asks for more, and knows which one is on show.

import { beforeSave, copy, Keeper } from "./notebook.js";

/** @typedef {import("./view.js").Screen} Screen */

/**
 * @typedef {object} Packed
 * @property {number[]} scene  places in the batch's pool
 * @property {[number, number]} size
 * @property {[string, string][]} say  the sentence, as runs of text with the colour of each name
 * @property {number} step
 * @property {string} tally
 * @property {Record<string, number>} go
 * @property {string} focus
 * @property {number[]} track  for a line to drag along, how far across it each frame lies
 *
 * @typedef {Omit<Packed, "scene"> & {parts: string[], targets: number}} Frame
 * @typedef {{text: string, role: string, stays?: boolean}} Message
 *
 * @typedef {object} Batch
 * @property {number} version
 * @property {number} total
 * @property {number} targets  the version since which each hit has meant what it does now
 * @property {string[]} pool
 * @property {Record<string, Packed>} frames
 *
 * @typedef {object} Model
 * @property {(name: string) => any} get
 * @property {(name: string, value: any) => void} set
 * @property {() => void} save_changes
 * @property {(event: string, callback: (message: any) => void) => void} on
 * @property {(message: object) => void} send
 * @property {{context?: any}} [widget_manager]  in JupyterLab, its context is the notebook
 */

const AHEAD = 24; // frames to hold on each side of the playhead
const BATCH = 4; // few enough that a jump never waits long behind them
const KEPT = 2000;
const PATIENCE = 2000; // ms
const LULL = 600; // ms. Python redraws the saved picture on a ping, so one waits for a pause
const SHORT_LULL = 120; // after an action, and on a page that keeps only its address
const NO_ANSWER = {
  text: document.querySelector("script[type='application/vnd.jupyter.widget-state+json']")
    ? "This is a saved page, with no Python to do that. Open the notebook in Jupyter."
    : "Python is busy or has stopped. If it has stopped, run the cells above, then run this cell again.",
  role: "alert",
};

/** The frames and the playhead of one model, which all of its views share. */
export class Playhead {
  /** @type {Map<number, Frame>} */ frames = new Map();
  /** @type {Set<Screen>} */ screens = new Set();
  version = -1;
  total = 1;
  painted = 0;
  asking = false;
  timer = 0;
  watchdog = 0; // for a frame
  waiting = 0; // for the answer to an action
  lull = 0; // before the next ping
  pings = 0;
  due = 0; // the ping that follows the last action
  /** @type {Promise<unknown>} */ settled = Promise.resolve();
  /** @type {Promise<unknown>} */ takingUp = Promise.resolve();
  /** @type {Map<number, (value?: unknown) => void>} */ awaited = new Map(); // pings, by number
  isGone = false; // has the model lost its Python?
  syncing = false;
  /** @type {Batch | undefined} */ batch;
  /** @type {Message | null} */ message;
  /** @type {number | undefined} a step taken here that the model has not heard of yet */ ahead;

  /** @param {Model} model */
  constructor(model) {
    this.model = model;
    this.message = model.get("message");
    model.on("change:step", () => {
      this.ahead = undefined;
    });
    model.on("change:message", () => {
      if (model.get("message")) clearTimeout(this.waiting);
      this.tell(model.get("message"));
    });
    // New frames are painted before more are asked for, because drawing those takes a core.
    model.on("change:batch", () => this.change({}));
    for (const name of ["step", "selection"]) model.on(`change:${name}`, () => this.update());
    model.on("comm_live_update", () => {
      this.end();
      setTimeout(() => this.tell(null));
    });
    model.on("change:playing", () => this.play(true));
    model.on("msg:custom", (message) => this.receive(message));
    this.keeper = new Keeper(model);
    model.on("change:start", () => this.takeUp());
    this.takeUp();
    if (this.notebook) beforeSave(this.notebook, () => this.takingUp.then(() => this.settle()));
  }

  /** Give Python the earlier work of this widget's cell, once that has displayed it. */
  takeUp() {
    if (!this.model.get("start")?.widget) return;
    this.takingUp = this.keeper.succeed().then((messages) => {
      for (const message of messages) this.post(message);
      this.pingSoon();
    }, console.warn);
  }

  /** Nothing waits for a Python that has gone. */
  end() {
    this.isGone = true;
    this.answered(this.pings);
  }

  /** @returns {number} */
  get step() {
    return Math.min(this.ahead ?? this.model.get("step"), this.total - 1);
  }

  get notebook() {
    return this.model.widget_manager?.context;
  }

  /** @param {Batch & {copy?: string, pong?: number, saved?: Record<string, any>}} message */
  async receive(message) {
    if (message.copy !== undefined) return this.tell(await copy(message.copy));
    if (this.message === NO_ANSWER) this.tell(this.model.get("message"));
    if (message.pong) {
      // Frames prove nothing, as they may have been sent before the action.
      if (message.pong >= this.due) clearTimeout(this.waiting);
      if (message.saved) await this.keeper.keep(message.saved);
      return this.answered(message.pong);
    }
    this.asking = false;
    if (message.version === this.version) this.load(message);
    this.change({});
  }

  /** @param {Message | null} message */
  tell(message) {
    this.message = message;
    for (const screen of this.screens) screen.tell(message);
  }

  /** After an action, which is lost with no word if the kernel is gone. */
  expectAnswer() {
    if (this.message !== this.model.get("message")) this.tell(null); // Python cannot clear it
    clearTimeout(this.waiting);
    this.waiting = window.setTimeout(() => this.tell(NO_ANSWER), PATIENCE);
    this.pingSoon(SHORT_LULL);
    this.due = this.pings + 1;
  }

  pingSoon(lull = this.notebook ? LULL : SHORT_LULL) {
    if (this.pings < this.due) return; // an action is waiting for the next one, so don't put it off
    clearTimeout(this.lull);
    this.lull = window.setTimeout(() => this.settle(), lull);
  }

  /** Ping now, if one is coming. It resolves when the saved picture is what is on screen. */
  settle() {
    if (this.lull) {
      clearTimeout(this.lull);
      this.lull = 0;
      // ipywidgets holds a change back until the last is confirmed, so the first ping may pass it.
      this.settled = this.ping().then(() => this.ping());
    }
    return this.settled;
  }

  ping() {
    const answer = new Promise((resolve) => this.awaited.set(++this.pings, resolve));
    this.post({ type: "ping", number: this.pings });
    const hasNoKernel = this.notebook?.sessionContext?.hasNoKernel;
    if (this.isGone || hasNoKernel) this.answered(this.pings);
    return answer;
  }

  /** @param {number} last the number of a ping, which stands for those before it too */
  answered(last) {
    for (const [number, resolve] of this.awaited) {
      if (number > last) return;
      this.awaited.delete(number);
      resolve();
    }
  }

  /** @param {Batch} batch */
  load(batch) {
    for (const index of Object.keys(batch.frames)) this.frames.set(+index, unpack(batch, +index));
    for (const index of this.frames.keys()) {
      if (this.frames.size <= Math.max(KEPT, Object.keys(batch.frames).length)) break;
      if (Math.abs(index - this.step) > AHEAD) this.frames.delete(index);
    }
  }

  update() {
    /** @type {Batch} */ const batch = this.model.get("batch");
    if (batch.version !== this.version) {
      this.frames.clear();
      this.version = batch.version;
      this.total = batch.total;
      this.asking = false;
    }
    if (batch !== this.batch) this.load(batch);
    this.batch = batch;
    /** @type {Batch | null} */ const selection = this.model.get("selection");
    const isSelected = selection?.version === this.version && selection.frames[this.step];
    const frame = isSelected ? unpack(selection, this.step) : this.frames.get(this.step);
    clearTimeout(this.watchdog);
    if (frame) this.show(frame, this.step);
    else {
      // What is on screen may be of the last version, so show something of this one.
      const [index] = this.frames.has(this.painted) ? [this.painted] : this.frames.keys();
      const standIn = this.frames.get(index);
      if (standIn) this.show(standIn, index);
      this.watchdog = window.setTimeout(() => this.giveUp(), PATIENCE);
    }
    if (!frame || !this.syncing) this.ask(frame);
  }

  /** @param {Frame} frame @param {number} index */
  show(frame, index) {
    if (index !== this.painted && this.message && !this.message.stays) this.tell(null);
    this.pingSoon();
    this.painted = index;
    for (const screen of this.screens) screen.paint(frame);
  }

  /** Ask for the missing frames nearest the playhead. @param {Frame | undefined} frame */
  ask(frame) {
    if (this.asking || !this.screens.size) return;
    const near = [this.step];
    for (let n = 1; frame && n <= AHEAD; n++) {
      near.push(this.step + n, this.step - n);
      if (n === 2) near.push(...Object.values(frame.go), 0, this.total - 1);
    }
    const want = near.filter((n) => n >= 0 && n < this.total && !this.frames.has(n));
    if (!want.length) return;
    this.asking = true;
    this.send({ type: "frames", want: [...new Set(want)].slice(0, BATCH) });
  }

  /** Put the slider back on the picture, rather than let the two disagree. */
  giveUp() {
    this.change({ step: this.painted, playing: false });
    this.asking = false;
    this.tell(NO_ANSWER);
  }

  /**
   * Paint first. Moving the slider and telling Python take longer than painting, so they wait.
   * @param {{step?: number, playing?: boolean}} change
   */
  change({ step, playing }) {
    const afterPaint = () => {
      this.post();
      this.ask(this.frames.get(this.step));
    };
    if (!this.syncing) requestAnimationFrame(() => setTimeout(afterPaint));
    this.syncing = true;
    this.ahead = step ?? this.ahead;
    this.update();
    if (playing !== undefined) this.model.set("playing", playing);
  }

  /** Send the changes, then a message. @param {object} [message] */
  post(message) {
    const { ahead } = this;
    this.syncing = false;
    this.ahead = undefined;
    unlessGone(() => {
      if (ahead !== undefined) this.model.set("step", Math.min(ahead, this.total - 1));
      this.model.save_changes();
    });
    if (message) this.send(message);
  }

  /** @param {object} message */
  send(message) {
    unlessGone(() => this.model.send(message));
  }

  /** @param {string} where */
  go(where) {
    const { step, total } = this;
    if (this.message && !this.message.stays && total > 1) this.tell(null);
    /** @type {Record<string, number>} */
    const places = { first: 0, back: step - 1, next: step + 1, last: total - 1 };
    const target = places[where] ?? this.frames.get(step)?.go[where] ?? step;
    const playing = where === "play" && !this.model.get("playing");
    this.change({ playing, step: Math.max(0, Math.min(target, total - 1)) });
  }

  /** @param {boolean} starting */
  play(starting) {
    clearTimeout(this.timer);
    if (!this.model.get("playing") || !this.screens.size) return;
    const atEnd = this.step === this.total - 1;
    if (atEnd && !starting) return this.change({ playing: false });
    if (this.painted === this.step) this.change({ step: atEnd ? 0 : this.step + 1 });
    const pause = this.model.get("pauses")[this.model.get("speed")];
    this.timer = window.setTimeout(() => this.play(false), pause);
  }

  /** @param {Screen} screen */
  drop(screen) {
    this.screens.delete(screen);
    if (this.screens.size) return;
    for (const timer of [this.timer, this.watchdog, this.waiting]) clearTimeout(timer);
    this.keeper.handOn({ settled: this.settle() });
  }
}

/** Talk to the kernel, if there still is one. @param {() => void} talk */
function unlessGone(talk) {
  try {
    talk();
  } catch {
    // The frames that are here still step, and the watchdog speaks up for the rest.
  }
}

/** @param {Batch} batch @param {number} index @returns {Frame} */
function unpack(batch, index) {
  const { scene, ...rest } = batch.frames[index];
  return { ...rest, targets: batch.targets, parts: scene.map((place) => batch.pool[place]) };
}
