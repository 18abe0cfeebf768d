// What a view needs from the page around it: its saves, its earlier work and its clipboard.

import { olderPicture, olderWork } from "./older.js";

/**
 * @typedef {import("./playhead.js").Model} ViewModel
 * @typedef {Record<string, any>} WidgetRecord  a widget's state, as Python writes and reads it
 *
 * @typedef {object} Place  what is known of one widget of one cell, from run to run
 * @property {string} [name]  the class of its saved picture
 * @property {Record<string, any>} [data]  the output with that picture
 * @property {string} [code]  the cell's, if the picture is the file's and has not come to life yet
 * @property {boolean} [isWanted]  has "Run to here" been pressed, here or below?
 * @property {Promise<unknown>} [settled]  until it has reported its last change
 * @property {WidgetRecord} [work]  the last record with an edit
 */

const RECORD = "application/vnd.minimax-viz+json";
const PASSING = ["step", "asked", "selected"]; // the parts of a record that are no work
const WAIT_FOR_CELL = 2000; // ms that a save waits for Python while a cell runs
const WAIT_FOR_LINK = 10000; // and while none does, unless the last save waited in vain

/** Did the promise settle in time? @param {Promise<unknown>} promise @param {number} ms */
function inTime(promise, ms) {
  const late = new Promise((resolve) => setTimeout(resolve, ms, false));
  return Promise.race([promise.then(() => true), late]);
}

/**
 * Have each save of a JupyterLab notebook wait for `ready`. It has no hook for that, so the first
 * view wraps its `save`. A save that cannot wait goes ahead, and is made again once Python answers.
 * @param {any} notebook @param {() => Promise<unknown>} ready
 */
export function beforeSave(notebook, ready) {
  if (!notebook.mvWaitsFor) {
    const save = notebook.save.bind(notebook);
    let [saves, isBehind] = [0, false];
    notebook.mvWaitsFor = new Set();
    notebook.save = async () => {
      const number = ++saves;
      const allReady = Promise.all([...notebook.mvWaitsFor].map((wait) => wait()));
      const isBusy = [...notebook.model.cells].some((cell) => cell.executionState === "running");
      isBehind = !(await inTime(allReady, isBusy || isBehind ? WAIT_FOR_CELL : WAIT_FOR_LINK));
      const mustRepeat = isBehind;
      await save();
      if (mustRepeat) allReady.then(() => number === saves && !notebook.isDisposed && save());
    };
  }
  notebook.mvWaitsFor.add(ready);
}

/** @param {Record<string, any> | undefined} data an output's */
function nameOf(data) {
  return String(data?.["text/html"]).match(/^<div class="mv-still (mv-still-\w+)"/)?.[1];
}

/** Each saved picture in a notebook, from the top. @param {any} notebook */
function* picturesIn(notebook) {
  for (const cell of notebook?.model?.cells ?? []) {
    for (let index = 0, number = 0; index < (cell.outputs?.length ?? 0); index++) {
      const { data } = cell.outputs.get(index);
      if (nameOf(data)) yield { cell, index, data, key: `${cell.id} ${++number}` };
    }
  }
}

/**
 * The places of the notebook's file, by key. A run clears the outputs before any widget's script
 * is loaded, so they are read from the file again, unless the page kept it as `mvFile`.
 * @param {any} notebook @returns {Promise<Map<string, Place>>}
 */
async function placesInFile(notebook) {
  const places = new Map();
  try {
    const file = notebook.mvFile ?? (await notebook._manager.contents.get(notebook.path)).content;
    for (const [index, { id, source, outputs = [] }] of file.cells.entries()) {
      const pictures = outputs.map((/** @type {any} */ { data }) => data).filter(nameOf);
      for (const [n, data] of pictures.entries()) {
        const key = `${id ?? notebook.model.cells.get(index)?.id} ${n + 1}`;
        places.set(key, { name: nameOf(data), data, code: source });
      }
    }
  } catch {
    // This host has no file to read, so there is only what the browser keeps.
  }
  return places;
}

/** Keeps one model's record: in its saved picture, for this page, and in the browser's storage. */
export class Keeper {
  /** @param {ViewModel} model */
  constructor(model) {
    this.model = model;
    this.notebook = model.widget_manager?.context;
  }

  /** @returns {Promise<Map<string, Place>>} they are shared by all the widgets of a notebook */
  get places() {
    const shared = this.notebook ?? window;
    shared.mvPlaces ??= placesInFile(this.notebook);
    return shared.mvPlaces;
  }

  /** @param {string} key */
  storageKey(key) {
    return `minimax-viz record ${this.notebook?.path} ${key}`;
  }

  /** Keep Python's newest output. @param {Record<string, any>} data */
  async keep(data) {
    const name = this.model.get("still");
    // Python rewrites the picture too, but is not heard after a reload.
    for (const { cell, index, data: old } of picturesIn(this.notebook)) {
      if (nameOf(old) !== name || JSON.stringify(old) === JSON.stringify(data)) continue;
      cell.outputs.set(index, { output_type: "display_data", data, metadata: {} });
    }
    for (const [key, place] of await this.places) {
      if (place.name !== name) continue;
      const record = data[RECORD];
      const wasEdited = place.data?.[RECORD]?.edited;
      place.data = data;
      if (!record.edited && !wasEdited) continue; // a fresh run leaves the last work where it is
      place.work = record.edited ? record : undefined;
      const stored = JSON.stringify({ work: place.work, time: Date.now() });
      withStorage((storage) => storage.setItem(this.storageKey(key), stored));
    }
  }

  /** Tell the next widget in this one's place something. @param {Place} news */
  async handOn(news) {
    for (const place of (await this.places).values()) {
      if (place.name === this.model.get("still")) Object.assign(place, news);
    }
  }

  /** What the browser has stored. @param {string} key @returns {{work?: any, time?: number}} */
  stored(key) {
    const start = this.model.get("start");
    const read = (/** @type {Storage} */ storage) =>
      JSON.parse(storage.getItem(this.storageKey(key)) ?? "null") ?? {
        work: olderWork(storage, this.notebook?.path, key, start),
      };
    return withStorage(read) ?? {};
  }

  /** Mark the places at and above the picture whose button was pressed. */
  noteRunToHere(/** @type {Map<string, Place>} */ places) {
    const page = /** @type {any} */ (window);
    const pressed = [...places].find(([, place]) => place.name === page.mvPressed);
    if (!page.mvPressed || !pressed) return;
    page.mvPressed = "";
    const ids = [...this.notebook.model.cells].map((cell) => cell.id);
    const row = (/** @type {string} */ key) => ids.indexOf(key.split(" ")[0]);
    for (const [key, place] of places) place.isWanted = row(key) <= row(pressed[0]);
  }

  /**
   * Take over the place of the widget that this cell showed before.
   * @returns {Promise<object[]>} the messages that give Python that widget's work
   */
  async succeed() {
    const [start, name] = [this.model.get("start"), this.model.get("still")];
    await this.notebook?.ready;
    const places = await this.places;
    const here = [...picturesIn(this.notebook)].find(({ data }) => nameOf(data) === name);
    const key = here?.key ?? `${start.origin}`;
    await inTime(Promise.resolve(places.get(key)?.settled), WAIT_FOR_LINK);
    this.noteRunToHere(places);
    const { name: last, data, code, isWanted, work } = places.get(key) ?? {};
    if (last === name) {
      places.set(key, { name, data, work });
      return []; // the page was reloaded, and Python lives on
    }

    const fits = (/** @type {any} */ record) =>
      record?.widget === start.widget && record.subject === start.subject ? record : undefined;
    const saved = fits(data && (data[RECORD] ?? olderPicture(data, start)));
    const isSameCell = saved?.origin
      ? saved.origin === start.origin
      : code === here?.cell.sharedModel.getSource();
    const isFromFile = code !== undefined;
    const revives = saved && (isWanted || (isFromFile && isSameCell));
    const stored = this.stored(key);
    const isNewer = Number(stored.time) > Date.parse(this.notebook?.contentsModel?.last_modified);
    let offered = fits(work ?? stored.work);
    if (revives && saved.edited && !(isFromFile && isNewer)) offered = undefined;
    else if (!revives && saved?.edited) offered = saved;
    places.set(key, { name, data: revives ? data : undefined, work: offered ?? work });

    const messages = [];
    if (revives && textOf(saved) !== textOf(start))
      messages.push({ type: "take_up", given: [saved] });
    const isNews = !revives || textOf(offered, PASSING) !== textOf(saved, PASSING);
    if (offered && isNews) messages.push({ type: "offer", given: [offered] });
    return messages;
  }
}

/** The same for equal records: a file sorts their keys. @param {unknown} record */
function textOf(record, /** @type {string[]} */ leftOut = []) {
  return JSON.stringify(record, (key, value) => {
    if (leftOut.includes(key)) return undefined;
    return value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort()) : value;
  });
}

/** @template T @param {(storage: Storage) => T} use */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return undefined; // the storage is full, or turned off
  }
}

/** @param {string} text @returns {Promise<import("./playhead.js").Message>} what happened */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return { text: `Copied:\n${text.slice(0, 200)}${text[200] ? "…" : ""}`, role: "note" };
  } catch {
    return { text: `The browser refused to copy. Click this, then Ctrl+C:\n${text}`, role: "note" };
  }
}
