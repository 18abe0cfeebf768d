// What a view needs from the page around it: its saves, its storage and its clipboard.

/** @typedef {import("./playhead.js").Model} ViewModel */

/**
 * Have each save of a JupyterLab notebook wait for `ready`. It has no hook for that, so the first
 * view wraps its `save`.
 * @param {any} notebook @param {() => Promise<unknown>} ready @param {AbortSignal} signal
 */
export function beforeSave(notebook, ready, signal) {
  if (!notebook) return;
  if (!notebook.mvWaitsFor) {
    const save = notebook.save.bind(notebook);
    notebook.mvWaitsFor = new Set();
    notebook.save = () => Promise.all([...notebook.mvWaitsFor].map((wait) => wait())).then(save);
  }
  notebook.mvWaitsFor.add(ready);
  signal.addEventListener("abort", () => notebook.mvWaitsFor.delete(ready));
}

/**
 * Rewrite the saved picture of this name. Python does so too, but is not heard after a reload.
 * @param {any} notebook @param {string} name @param {Record<string, string>} data
 */
export function rewrite(notebook, name, data) {
  for (const { outputs } of notebook?.model.cells ?? []) {
    for (let n = 0; n < (outputs?.length ?? 0); n++) {
      const html = String(outputs.get(n).data["text/html"]);
      if (!html.includes(name) || html === data["text/html"]) continue;
      outputs.set(n, { output_type: "display_data", data, metadata: {} });
    }
  }
}

/** Store a model's edit, if it has one, and give the one stored. @param {ViewModel} model */
export function stored(model) {
  const { key, text } = model.get("kept") ?? {};
  const name = `minimax-viz ${model.widget_manager?.context?.path} ${key}`;
  try {
    if (key && text !== undefined) localStorage.setItem(name, text);
    return key && localStorage.getItem(name);
  } catch {
    return null; // the storage is full, or turned off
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
