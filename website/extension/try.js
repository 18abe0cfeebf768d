// The try page: one widget, which Python makes from the text in the address.

import { hush, say } from "./notice.js";
import { failed, python, RELOAD } from "./python.js";

const LONGEST_QUERY = 6000; // servers refuse a long address, but never see what follows a #

const find = (/** @type {string} */ selector) =>
  /** @type {HTMLElement} */ (document.querySelector(selector));

const address = () => location.search.slice(1) || location.hash.slice(1);

/** @param {string} query */
function urlOf(query) {
  return location.pathname + (query.length > LONGEST_QUERY ? "#" : "?") + query;
}

/** @param {string} query */
const setAddress = (query) => history.replaceState(null, "", urlOf(query));

/**
 * Text that is mended in the box keeps the address's options. The same text is sent without
 * them, as one of them must be at fault.
 * @param {string} text
 */
function fillBox(text) {
  const form = /** @type {any} */ (find("form"));
  const options = new URLSearchParams(address());
  form.tree.value ||= text;
  if (/^alpha/i.test(options.get("algorithm") ?? "")) form.algorithm.value = "alphabeta";
  const isMended = () => form.tree.value !== text.replaceAll("\r\n", "\n");
  for (const name of ["tree", "board", "algorithm", "step", "x", "state"]) options.delete(name);
  form.onformdata = (/** @type {FormDataEvent} */ { formData }) => {
    if (isMended()) for (const [name, value] of options) formData.set(name, value);
  };
}

/** @param {(name: string) => Promise<any>} library */
export async function plugins(library) {
  const [{ IJupyterWidgetRegistry }, { KernelWidgetManager }, { Widget }] = await Promise.all(
    ["@jupyter-widgets/base", "@jupyter-widgets/jupyterlab-manager", "@lumino/widgets"].map(
      library,
    ),
  );
  /** @type {object[]} */ const widgetLibraries = [];

  /** @param {any} app */
  async function start(app) {
    await app.started;
    const kernel = await app.serviceManager.kernels.startNew({ name: "python" });
    const manager = new KernelWidgetManager(kernel, null);
    for (const each of widgetLibraries) manager.register(each);
    await kernel.requestExecute({ code: "import in_browser.try_page" }).done;

    /** @type {any} */ let shown;
    /**
     * @param {{widget?: string, now?: string, text: string, message: string, canPractise: boolean}} answer
     */
    async function show({ widget, now, text, message, canPractise }) {
      if (now) setAddress(now);
      shown?.remove();
      shown = widget && (await manager.create_view(await manager.get_model(widget)));
      if (shown) Widget.attach(shown.luminoWidget, find("#widget"));
      if (!failed.aborted) message ? say(message) : hush();
      find("#box").hidden = Boolean(shown);
      if (!shown) fillBox(text);
      const mode = new URLSearchParams(address()).has("practice") ? "practice" : "run";
      find("#modes").hidden = !canPractise;
      for (const button of find("#modes").children) button.ariaPressed = String(button.id === mode);
    }

    // The address goes to Python as data, in a message. It is never part of any code.
    const comm = kernel.createComm("try");
    const load = () => comm.send({ address: address() });
    comm.onMsg = (/** @type {any} */ { content: { data } }) => {
      if (data.address) return setAddress(data.address);
      if (!data.go) return show(data);
      history.pushState(null, "", urlOf(data.go)); // so that Back leads to the tree before
      load();
    };
    comm.open();
    load();

    /** @param {(query: URLSearchParams) => void} change */
    const go = (change) => {
      const query = new URLSearchParams(address());
      change(query);
      for (const name of ["step", "state"]) query.delete(name); // they are of the other widget
      setAddress(String(query));
      load();
    };
    find("#run").onclick = () => go((query) => query.delete("practice"));
    find("#practice").onclick = () =>
      go((query) => query.set("practice", query.get("practice") ?? "predict"));
    addEventListener("popstate", load);
  }

  find("#box").hidden = Boolean(address());

  python.addEventListener("crash", () => say("Python crashed. The address has your tree.", RELOAD));

  const dark = matchMedia("(prefers-color-scheme: dark)");
  const setTheme = () => document.body.setAttribute("data-jp-theme-light", String(!dark.matches));
  dark.addEventListener("change", setTheme);
  setTheme();

  // A new picture takes the keyboard at once. It may have been painted before it is on the page.
  const seen = new WeakSet();
  new MutationObserver(() => {
    const view = find(".mv-view[data-step]");
    if (view && !seen.has(view)) view.focus({ preventScroll: true });
    if (view) seen.add(view);
  }).observe(find("#widget"), { subtree: true, childList: true, attributeFilter: ["data-step"] });

  // In place of ipywidgets' own plugin, which shows widgets only in a notebook.
  const registry = {
    id: "course:try",
    autoStart: true,
    provides: IJupyterWidgetRegistry,
    activate(/** @type {any} */ app) {
      start(app);
      return { registerWidget: (/** @type {object} */ each) => widgetLibraries.push(each) };
    },
  };
  return [registry];
}
