// Sets the run going, and lends it the arrow keys that do not scroll the page.

const find = (/** @type {string} */ selector) =>
  /** @type {HTMLElement} */ (document.querySelector(selector));

const firstPaint = new MutationObserver(() => {
  firstPaint.disconnect();
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches) find(".mv-go-play").click();
});
firstPaint.observe(find(".run"), { subtree: true, attributeFilter: ["data-step"] });

/** @type {Record<string, string>} */
const ARROWS = { ArrowLeft: ".mv-go-back", ArrowRight: ".mv-go-next" };
addEventListener("keydown", (event) => {
  if (event.altKey || event.metaKey || event.target !== document.body) return;
  if (event.key in ARROWS) find(ARROWS[event.key]).click();
});
