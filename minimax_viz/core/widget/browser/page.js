// The exported page: a stand-in for the widget's model, with every batch inside the file.

/** @param {typeof import("./view.js").default} widget */
export async function start(widget) {
  const find = (/** @type {string} */ s) =>
    /** @type {HTMLInputElement} */ (document.querySelector(s));
  const bytes = Uint8Array.from(atob(find("#batches").textContent ?? ""), (c) => c.charCodeAt(0));
  const unzipped = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  const { desk, tablet, stage, phone, low, pauses } = await new Response(unzipped).json();
  const [slider, speed, play] = [find("#slider"), find("#speed"), find(".mv-go-play")];

  /** @type {Record<string, any>} */
  const state = { batch: desk, step: 0, playing: false, speed: 1, pauses, still: "" };
  const events = new EventTarget();
  /** @type {import("./playhead.js").Model} */
  const model = {
    get: (name) => state[name],
    set(name, value) {
      if (state[name] === value) return;
      state[name] = value;
      slider.value = state.step;
      play.classList.toggle("mod-active", state.playing);
      play.ariaLabel = state.playing ? "pause" : "play";
      events.dispatchEvent(new Event(`change:${name}`));
    },
    on: (event, callback) =>
      events.addEventListener(event, (e) => callback(/** @type {CustomEvent} */ (e).detail)),
    save_changes() {},
    send(/** @type {any} */ { type, width, height, number }) {
      if (number) events.dispatchEvent(new CustomEvent("msg:custom", { detail: { pong: number } }));
      if (type !== "size") return;
      const fits = (/** @type {any} */ batch) => batch.frames[0].size[0] <= width;
      const roomy = height ? width >= 500 && stage : [desk, tablet].find(fits);
      model.set("batch", innerHeight <= 480 && fits(low) ? low : roomy || phone);
      find(".mv-go-present").textContent = height ? "exit" : "present";
    },
  };
  slider.addEventListener("input", () => model.set("step", Number(slider.value)));
  speed.addEventListener("change", () => model.set("speed", Number(speed.value)));
  const dark = matchMedia("(prefers-color-scheme: dark)");
  dark.onchange = () => {
    document.documentElement.dataset.jpThemeLight = String(!dark.matches);
  };
  dark.dispatchEvent(new Event("change"));

  const view = widget();
  view.initialize({ model });
  view.render({ el: find("#screen") });
  if (!find("main.mv-root")) return; // it is part of a longer page, which the keys must scroll
  const focus = () => find(".mv-view").focus({ preventScroll: true });
  // There is nothing else on the page, so a click on the margin leaves the keys with the picture.
  addEventListener("click", () => document.activeElement === document.body && focus());
  focus();
}
