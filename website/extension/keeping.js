// Keeps a student's work safe: from stray keys, a second tab and a link.

import { say } from "./notice.js";

const SITE = new URL("../..", import.meta.url);

/** Outside an editor, Jupyter takes X for "cut this cell". It listens above the body. */
export function ignoreStrayKeys() {
  document.body.addEventListener("keydown", (event) => {
    const isTyping = event.key.length === 1 && !event.ctrlKey && !event.metaKey;
    const inNotebook = /** @type {Element} */ (event.target).closest(".jp-Notebook");
    if (inNotebook && (isTyping || event.key === "Backspace")) event.stopPropagation();
  });
}

/** JupyterLite would join the lines of a saved output with commas. @param {any} contents */
export function joinLines(contents) {
  const get = contents.get.bind(contents);
  contents.get = async (/** @type {unknown[]} */ ...request) => {
    const file = await get(...request);
    for (const cell of file.content?.cells ?? []) {
      for (const output of cell.outputs ?? []) {
        if (Array.isArray(output.text)) output.text = output.text.join("");
      }
    }
    return file;
  };
}

/** @param {string} path @returns {Promise<any[] | undefined>} the course's cells of that name */
export async function publishedCells(path) {
  try {
    const response = await fetch(new URL(`files/${encodeURIComponent(path)}`, SITE));
    return (await response.json()).cells;
  } catch {
    return undefined;
  }
}

/** @param {any} model a cell's @param {any} published */
export function isAsPublished(model, published) {
  const source = [published?.source].flat().join("");
  return model.type === published?.cell_type && model.sharedModel.getSource() === source;
}

/** @param {any} model a notebook's @param {any[] | undefined} published */
export function isUnchanged({ cells }, published) {
  if (!published) return false;
  return (
    cells.length === published.length &&
    published.every((cell, index) => isAsPublished(cells.get(index), cell))
  );
}

/**
 * Running a lesson is no reason to store it: the student would never see a corrected one.
 * @param {any} model @param {any[] | undefined} published
 */
export function storeOnlyOnceChanged(model, published) {
  const check = () => {
    if (isUnchanged(model, published)) model.dirty = false;
    else model.stateChanged.disconnect(check);
  };
  model.stateChanged.connect(check);
  check();
}

/** @param {any} context */
export async function saveChanges(context) {
  if (!context.isDisposed && context.model.dirty) await context.save();
}

/** @param {string} path */
const lockOf = (path) => `${SITE.pathname}${path}`;

/**
 * Two tabs would write over each other, so only one may have a notebook open.
 * @param {any} panel @returns {Promise<boolean>} is it this one?
 */
export function claim(panel) {
  const { context } = panel;
  const name = lockOf(context.path);
  const giveUp = () => {
    panel.dispose();
    const takeOver = () => navigator.locks.request(name, { steal: true }, () => location.reload());
    say("This notebook is open in another tab. Go on there, or move it here.", {
      label: "Work in this tab",
      act: takeOver,
    });
  };
  return new Promise((answer) => {
    if (!navigator.locks) return answer(true); // plain HTTP has none
    const hold = (/** @type {Lock | null} */ lock) => {
      answer(Boolean(lock));
      if (!lock) return giveUp();
      return new Promise((release) => {
        context.pathChanged.connect(release);
        panel.disposed.connect(release);
      });
    };
    const stolen = () => saveChanges(context).then(giveUp);
    navigator.locks.request(name, { ifAvailable: true }, hold).catch(stolen);
  });
}
