// Sets the run going, lends it the arrow keys that do not scroll, and lists the student's work.

const find = (/** @type {string} */ selector) =>
  /** @type {HTMLElement} */ (document.querySelector(selector));

const firstPaint = new MutationObserver(() => {
  firstPaint.disconnect();
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches) find(".mv-go-play").click();
});
firstPaint.observe(find(".run"), { subtree: true, attributeFilter: ["data-step"] });

// The link under the picture leads to the step on show.
const editLink = /** @type {HTMLAnchorElement} */ (find("#edit"));
editLink.addEventListener("click", () => {
  const address = new URL(editLink.href);
  address.searchParams.set("step", find(".mv-view").dataset.step ?? "0");
  editLink.href = address.href;
});

/** @type {Record<string, string>} */
const ARROWS = { ArrowLeft: ".mv-go-back", ArrowRight: ".mv-go-next" };
addEventListener("keydown", (event) => {
  if (event.altKey || event.metaKey || event.target !== document.body) return;
  if (event.key in ARROWS) find(ARROWS[event.key]).click();
});

/** @param {{path: string, last_modified: string}} file */
function entryFor({ path, last_modified }) {
  const href = `notebooks/index.html?path=${encodeURIComponent(path)}`;
  const textContent = path.replace(/\.ipynb$/, "");
  const when = new Date(last_modified).toLocaleString([], {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const entry = document.createElement("li");
  entry.append(Object.assign(document.createElement("a"), { href, textContent }), ` saved ${when}`);
  return entry;
}

/** Read JupyterLite's own store, which is named after the site's folder. */
function listNotebooks() {
  const opening = indexedDB.open(`JupyterLite Storage - ${new URL(".", location.href).pathname}`);
  opening.onupgradeneeded = () => opening.transaction?.abort(); // there is none: do not make it
  opening.onsuccess = () => {
    const store = opening.result;
    if (store.objectStoreNames.contains("files")) {
      const reading = store.transaction("files").objectStore("files").getAll();
      reading.onsuccess = () => {
        const notebooks = reading.result.filter((file) => file.type === "notebook");
        notebooks.sort((a, b) => b.last_modified.localeCompare(a.last_modified));
        find("#your-notebooks ul").replaceChildren(...notebooks.map(entryFor));
        find("#your-notebooks").hidden = !notebooks.length;
      };
    }
    store.close();
  };
}
addEventListener("pageshow", listNotebooks);
addEventListener("focus", listNotebooks);
