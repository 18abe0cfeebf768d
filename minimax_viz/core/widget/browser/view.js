// The view paints a frame, and reports clicks and keys. It knows no minimax.

import { Playhead } from "./playhead.js";

/**
 * @typedef {import("./playhead.js").Frame} Frame
 * @typedef {import("./playhead.js").Message} Message
 * @typedef {import("./playhead.js").Model} Model
 */

const PRESENT_SCALE = 1.7; // turns 12 px into over 20

/** @type {Record<string, string>} */
const KEYS = {
  ArrowRight: "next",
  ArrowDown: "next",
  PageDown: "next",
  ArrowLeft: "back",
  ArrowUp: "back",
  PageUp: "back",
  Home: "first",
  End: "last",
  " ": "play",
  o: "over",
  u: "out",
  c: "cut",
};
const RESTARTED = {
  text: "Python has been restarted. Run the cells above, then run this cell again.",
  role: "alert",
  stays: true,
};

/** One place on the page where a model is shown. */
export class Screen {
  /** @type {Map<string, Element>} */ elements = new Map();
  /** @type {Frame | undefined} */ frame;
  /** @type {((commit: boolean) => void) | undefined} */ endEdit;
  /** @type {(() => void) | undefined} */ placeEdit;
  /** @type {EventTarget | null} the control that a key was last pressed on */ keyedOn = null;
  /** @type {string | undefined} the field's text before the typing that is not entered yet */ untyped;
  /** @type {Element | null} the button that was last clicked */ clickedOn = null;
  reported = "";

  /** @param {Playhead} playhead @param {HTMLElement} el @param {AbortSignal} signal */
  constructor(playhead, el, signal) {
    this.playhead = playhead;
    el.classList.add("mv-screen");
    el.innerHTML = `
      <div class="mv-view" tabindex="0" role="group"
           aria-label="Game tree. Arrow keys step; N and P move among the nodes.">
        <svg class="mv-picture"></svg>
      </div>
      <div class="mv-caption">
        <p role="status"></p><p class="mv-message" hidden></p><span class="mv-count"></span>
      </div>
      <style></style>`;
    const find = (/** @type {string} */ s) => /** @type {HTMLElement} */ (el.querySelector(s));
    this.view = find(".mv-view");
    this.svg = find("svg");
    this.say = find("p");
    this.message = find(".mv-message");
    this.count = find(".mv-count");
    const still = playhead.model.get("still");
    find("style").textContent =
      still && `.${still}, .jp-OutputArea-child:has(.${still}) { display: none }`;

    // The controls are other widgets, which may not be on the page yet, so listen from above.
    /** @template {Event} E @param {string} type @param {(event: E, target: HTMLElement) => void} act */
    const listen = (type, act) => {
      const inRoot = (/** @type {Event} */ event) => {
        const target = /** @type {HTMLElement} */ (event.target);
        if (this.root && target.closest?.(".mv-root") === this.root) {
          act(/** @type {E} */ (event), target);
        }
      };
      window.addEventListener(type, inRoot, { signal, capture: true });
    };
    listen("keydown", this.onKey.bind(this));
    listen("click", this.onClick.bind(this));
    listen("change", (_, target) => this.afterControl(target, this.keyedOn !== target));
    listen("beforeinput", (_, target) => {
      if (target instanceof HTMLTextAreaElement) this.untyped ??= target.value;
    });
    listen("focusout", () => {
      this.untyped = undefined;
    });
    listen("pointerdown", (/** @type {PointerEvent} */ event, target) => {
      this.keyedOn = null;
      if (!target.matches("[data-hit=track]")) return;
      this.svg.setPointerCapture(event.pointerId);
      this.drag(event);
    });
    listen("pointermove", (/** @type {PointerEvent} */ event) => {
      if (this.svg.hasPointerCapture(event.pointerId)) this.drag(event);
    });
    // A widget may give way to another, whose view then takes over the keyboard.
    listen("focusin", () => this.outermost?.classList.add("mv-had-keys"));
    const leave = (/** @type {Event} */ event) => {
      const { outermost } = this;
      if (!outermost?.contains(/** @type {Node} */ (event.target))) {
        outermost?.classList.remove("mv-had-keys");
      }
    };
    window.addEventListener("pointerdown", leave, { signal, capture: true });
    window.addEventListener("focusin", leave, { signal, capture: true });
    // A picture that a lesson came with has no name by which its button could speak for this one.
    const runToHere = (/** @type {Event} */ event) => {
      const button = /** @type {Element} */ (event.target).closest?.(".mv-revive");
      if (!button?.closest(".jp-Notebook")?.contains(el)) return;
      const isBelow = el.compareDocumentPosition(button) & Node.DOCUMENT_POSITION_FOLLOWING;
      if (isBelow) playhead.keeper.handOn({ isWanted: true });
    };
    window.addEventListener("click", runToHere, { signal, capture: true });
    // The slider's track and the caption take no focus, so the next key would go to JupyterLab.
    listen("pointerup", () => {
      if (!this.root?.contains(document.activeElement)) this.view.focus({ preventScroll: true });
    });
    listen("fullscreenchange", () => this.setPresenting(document.fullscreenElement === this.root));
    const observer = new ResizeObserver(() => this.measure());
    observer.observe(this.view);
    window.addEventListener("resize", () => this.measure(), { signal });
    signal.addEventListener("abort", () => observer.disconnect());
  }

  get root() {
    return this.view.closest(".mv-root");
  }

  get outermost() {
    let { root } = this;
    for (let above = root; above; above = above.parentElement?.closest(".mv-root") ?? null) {
      root = above;
    }
    return root;
  }

  /**
   * The next key is meant for the picture, unless the user is going along the controls by key.
   * @param {HTMLElement} control @param {boolean} isDone
   */
  afterControl(control, isDone) {
    if (!control.closest(".mv-bar") || control.matches("[type=range]")) return;
    if (!control.closest(".mv-speed")) this.playhead.expectAnswer();
    // The field changes as it loses the keyboard, which has then gone where the user meant.
    if (isDone && !control.matches("textarea")) {
      setTimeout(() => this.endEdit || this.focusOn(this.frame?.focus || null));
    }
  }

  get presenting() {
    return Boolean(this.root?.classList.contains("mv-presenting"));
  }

  /** Change only the groups that differ from the last frame. @param {Frame} frame */
  paint(frame) {
    if (frame === this.frame) return;
    const wanted = new Set(frame.parts);
    const focused = this.view.contains(document.activeElement) ? document.activeElement : null;
    for (const [part, group] of this.elements) {
      if (wanted.has(part)) continue;
      group.remove();
      this.elements.delete(part);
    }
    const fresh = [...wanted].filter((part) => !this.elements.has(part));
    const scratch = document.createElementNS("http://www.w3.org/2000/svg", "g");
    scratch.innerHTML = fresh.join("");
    for (const [n, group] of [...scratch.children].entries()) this.elements.set(fresh[n], group);
    let cursor = this.svg.firstElementChild;
    for (const part of wanted) {
      const group = /** @type {Element} */ (this.elements.get(part));
      if (group === cursor) cursor = cursor.nextElementSibling;
      else this.svg.insertBefore(group, cursor);
    }
    const [width, height] = frame.size;
    if (String(frame.size) !== String(this.frame?.size)) {
      this.svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
      this.svg.setAttribute("width", String(width));
      this.svg.setAttribute("height", String(height));
    }
    this.placeEdit?.();
    this.svg.classList.toggle("mv-stepping", frame.step - 1 === this.frame?.step);
    this.frame = frame;
    this.view.dataset.step = String(frame.step);
    const words = frame.say.map(([text, color]) =>
      color ? element("b", { textContent: text, style: `color:var(--mv-${color})` }) : text,
    );
    this.say.replaceChildren(...words);
    this.count.textContent = frame.tally;
    const within = this.root?.contains(document.activeElement) || focused;
    if (frame.focus && within && !this.endEdit) this.focusOn(frame.focus);
    else if (focused && focused !== document.activeElement) {
      this.focusOn(focused.getAttribute("data-hit"));
    }
  }

  /**
   * A message covers nothing: it takes the sentence's place, or if it stays or is brief, its side.
   * @param {Message | null} message
   */
  tell(message) {
    const isDead = this.playhead.notebook && this.view.closest(".jupyter-widgets-disconnected");
    const { text = "", role = null, stays = false } = (isDead ? RESTARTED : message) ?? {};
    const [words, ...code] = text.split("\n");
    this.say.hidden = Boolean(text) && !stays && (role === "alert" || text.length > 50);
    Object.assign(this.message, { hidden: !text, role, textContent: words });
    if (code.length) this.message.append(" ", element("code", { textContent: code.join("\n") }));
    /** @type {HTMLElement | null | undefined} */
    const revive = isDead && this.view.closest(".jp-OutputArea")?.querySelector(".mv-revive");
    if (!revive) return;
    // JupyterLab trusts only the saved picture's own button, so this copy presses that one.
    const copy = /** @type {HTMLElement} */ (revive.cloneNode(true));
    delete copy.dataset.commandlinkerCommand;
    copy.onclick = () => revive.click();
    this.message.append(" ", copy);
  }

  /** @param {string | null} id */
  focusOn(id) {
    (this.hit(id) ?? this.view).focus({ preventScroll: true });
  }

  /** @param {string | null} id */
  hit(id) {
    return /** @type {HTMLElement | null} */ (this.svg.querySelector(`[data-hit="${id}"]`));
  }

  /** Tell Python how much room there is. */
  measure() {
    this.root?.querySelector("[role=slider]")?.setAttribute("aria-label", "Step");
    const { clientWidth, clientHeight } = this.view;
    const { presenting } = this;
    const zoom = Math.min(clientWidth / 1264, innerHeight / 720);
    const scale = presenting
      ? Math.max(1, PRESENT_SCALE * (zoom < 0.6 ? zoom : Math.max(zoom, 1)))
      : 1;
    // What the window leaves for the picture, beside the controls and the sentence.
    const page = this.view.closest(".jp-WindowedPanel-outer")?.clientHeight ?? innerHeight;
    const around = (this.root?.clientHeight ?? clientHeight) - clientHeight;
    const size = {
      type: "size",
      room: presenting ? 0 : page - around - 8,
      width: Math.floor(clientWidth / scale),
      height: presenting ? Math.floor(clientHeight / scale) : 0,
    };
    if (!clientWidth || JSON.stringify(size) === this.reported) return;
    if (!this.reported && this.outermost?.matches(".mv-had-keys")) {
      this.focusOn(this.frame?.focus || null);
    }
    this.reported = JSON.stringify(size);
    this.playhead.post(size);
  }

  /** @param {boolean} on */
  setPresenting(on) {
    this.root?.classList.toggle("mv-presenting", on);
    this.view.focus({ preventScroll: true });
  }

  togglePresenting() {
    const on = !this.presenting;
    this.setPresenting(on);
    // Where full screen is refused, as on some phones, the class alone fills the window.
    if (on) this.root?.requestFullscreen?.().catch(() => {});
    else if (document.fullscreenElement) document.exitFullscreen();
  }

  /** @param {MouseEvent} event @param {HTMLElement} target */
  onClick(event, target) {
    const button = target.closest("button");
    const where = button?.className.match(/\bmv-go-(\w+)/)?.[1];
    // The second half of a double click must not act on what the first half put there.
    const isStray = event.detail > 1 && (button !== this.clickedOn || button?.matches(".mv-once"));
    this.clickedOn = button;
    if (button && isStray) event.stopPropagation();
    else if (where) {
      event.stopPropagation(); // no trip to Python
      if (where === "present") this.togglePresenting();
      else this.playhead.go(where);
      if (event.detail) this.view.focus({ preventScroll: true });
    } else if (button?.closest(".mv-bar")) {
      // A button that its own action disables would take the keyboard with it.
      this.afterControl(button, event.detail > 0 || button.matches(".mv-edits"));
    } else if (this.svg.contains(target)) {
      const hit = target.closest("[data-hit]");
      // The second half of a double click was aimed at the picture before the first.
      if (event.detail < 2 || hit?.hasAttribute("data-edit")) this.activate(hit);
    }
  }

  /** Go to the frame that lies nearest the pointer. @param {PointerEvent} event */
  drag({ clientX, clientY }) {
    const toPicture = /** @type {any} */ (this.svg).getScreenCTM().inverse();
    const { x } = new DOMPoint(clientX, clientY).matrixTransform(toPicture);
    const gaps = this.frame?.track.map((place) => Math.abs(place - x)) ?? [];
    const step = gaps.indexOf(Math.min(...gaps));
    if (step >= 0 && step !== this.playhead.step) this.playhead.change({ step, playing: false });
  }

  /** @param {Element | null} hit @param {string} [typed] */
  activate(hit, typed) {
    const id = hit?.getAttribute("data-hit") ?? "";
    if (hit?.hasAttribute("data-edit")) this.edit(hit, id, typed);
    this.playhead.post({ type: "click", id, targets: this.frame?.targets });
    if (hit) this.playhead.expectAnswer();
  }

  /** Put a text box over a hit. @param {Element} hit @param {string} id @param {string} [typed] */
  edit(hit, id, typed) {
    this.playhead.change({ playing: false });
    const [old, targets] = [hit.getAttribute("data-edit") ?? "", this.frame?.targets];
    const input = element("input", { value: typed ?? old, className: "mv-input" });
    input.classList.toggle("mv-untouched", typed === undefined && this.playhead.total > 1);
    for (const type of ["input", "click"]) {
      input.addEventListener(type, () => input.classList.remove("mv-untouched"));
    }
    input.ariaLabel = hit.ariaLabel;
    // It stays open, and follows its hit, while the picture is redrawn for an earlier edit.
    this.placeEdit = () => {
      const box = this.hit(id)?.getBoundingClientRect();
      if (!box) return;
      const frame = this.view.getBoundingClientRect();
      const width = Math.max(box.width, box.height * 2);
      const left = Math.max(0, box.x + box.width / 2 - width / 2 - frame.x + this.view.scrollLeft);
      input.style.cssText = `left:${left}px;top:${box.y - frame.y}px;width:${width}px;height:${box.height}px`;
    };
    this.endEdit = (commit) => {
      this.endEdit = this.placeEdit = undefined;
      if (document.activeElement === input) this.focusOn(id);
      input.remove();
      if (commit && input.value !== old)
        this.request({ type: "type", id, text: input.value, targets });
    };
    input.addEventListener("blur", () => this.endEdit?.(true));
    this.placeEdit();
    this.view.append(input);
    input.focus({ preventScroll: true });
    if (typed === undefined) input.select();
  }

  /** @param {KeyboardEvent} event @param {HTMLElement} target */
  onKey(event, target) {
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const isCommand = event.ctrlKey || event.metaKey;
    this.keyedOn = target;
    if (event.isComposing) return;
    if (isCommand && (key === "z" || key === "y")) {
      event.stopPropagation();
      if (this.undo(key === "y" || event.shiftKey ? "redo" : "undo", target))
        event.preventDefault();
    } else if (isCommand || event.altKey || (event.shiftKey && key === "Enter")) {
      // Ctrl+S, Shift+Enter and their like are JupyterLab's, but first they enter what is typed.
      if ((key !== "Enter" && key !== "s") || !target.matches("textarea, .mv-input")) return;
      event.preventDefault();
      event.stopPropagation();
      this.focusOn(null);
      if (key === "s") this.view.dispatchEvent(new KeyboardEvent("keydown", event));
    } else {
      if (this.useKey(key, target, event.shiftKey)) event.preventDefault();
      // JupyterLab would take a stray X or D for an order to cut or delete the cell.
      if (event.defaultPrevented || key.length === 1 || key === "Enter" || KEYS[key]) {
        event.stopPropagation();
      }
    }
  }

  /**
   * Left alone, the browser would undo the cell's code. It may undo only what is still being typed.
   * @param {"undo" | "redo"} type @param {HTMLElement} target @returns {boolean} was it ours?
   */
  undo(type, target) {
    const { value } = /** @type {HTMLInputElement} */ (target);
    if (this.untyped !== undefined && (type === "redo" || value !== this.untyped)) return false;
    const isTyping = this.endEdit && !target.matches(".mv-untouched") && value;
    this.endEdit?.(false);
    if (!isTyping) this.request({ type });
    return true;
  }

  /** @param {object} message */
  request(message) {
    this.playhead.post(message);
    this.playhead.expectAnswer();
  }

  /** Tab after an answer goes to the next question, or round to the first box. Was that ours? */
  tabWithin() {
    if (this.frame?.focus) return true; // the next frame says where
    const stops = [...this.svg.querySelectorAll('[tabindex="0"]')];
    if (this.playhead.total > 1 || document.activeElement !== stops.at(-1)) return false;
    this.focusOn(stops[0].getAttribute("data-hit"));
    return true;
  }

  /**
   * @param {string} key @param {HTMLElement} target @param {boolean} isShifted
   * @returns {boolean} was it ours?
   */
  useKey(key, target, isShifted) {
    // With the keyboard on the picture as a whole, a key is for the question on show.
    const asked = target === this.view && this.frame?.focus ? this.hit(this.frame.focus) : null;
    const hit = asked ?? target.closest("[data-hit]");
    const steps = KEYS[key] && this.playhead.total > 1;
    // A clicker sends these and ".", whatever has the keyboard.
    const turnsPage = steps && key.startsWith("Page");
    const leavesMenu = this.presenting ? /^(Arrow|Page|Escape)/ : /Left|Right|Page/;
    if (target.matches(".mv-input")) {
      const { value } = /** @type {HTMLInputElement} */ (target);
      if (turnsPage || (steps && target.matches(".mv-untouched"))) {
        this.endEdit?.(/\d/.test(value)); // a click on a leaf may have been meant only to focus
        this.playhead.go(KEYS[key]);
      } else if (key === "Tab") {
        this.endEdit?.(true); // focus is back on the hit, and Tab moves on
        return !isShifted && this.tabWithin();
      } else if (key === "Enter" || key === "Escape") this.endEdit?.(key === "Enter");
      return !this.endEdit;
    }
    if (target instanceof HTMLTextAreaElement && !turnsPage) {
      if (key !== "Enter" && key !== "Escape") return false;
      if (key === "Escape") target.value = this.untyped ?? target.value;
      if (key === "Escape") this.request({ type: "dismiss" });
      this.focusOn(null);
    } else if (target.matches("select") && !leavesMenu.test(key)) return false;
    else if (target.matches("button, input") && (key === " " || key === "Enter")) return false;
    else if (hit && (key === "Enter" || (key === " " && this.playhead.total === 1))) {
      this.activate(hit);
    } else if (hit?.hasAttribute("data-edit") && /^[-+.<>≤≥\di]$/.test(key)) {
      if (key !== "." || !this.presenting) this.activate(hit, key);
    } else if (key === "n" || key === "p") {
      const hits = [...this.svg.querySelectorAll("[data-hit]")];
      const place = hit ? hits.indexOf(hit) + (key === "n" ? 1 : -1) : 0;
      this.focusOn(hits.at(place % hits.length)?.getAttribute("data-hit") ?? null);
    } else if (key === "Escape") {
      this.playhead.post({ type: "dismiss" });
      if (this.presenting) this.togglePresenting();
      else this.activate(null);
    } else if (KEYS[key]) this.playhead.go(KEYS[key]);
    else return false;
    return true;
  }
}

/** @template {keyof HTMLElementTagNameMap} T @param {T} tag @param {object} properties */
function element(tag, properties) {
  return Object.assign(document.createElement(tag), properties);
}

export default function widget() {
  /** @type {Playhead} */ let playhead;
  return {
    /** @param {{model: Model}} context */
    initialize({ model }) {
      playhead = new Playhead(model);
      return () => playhead.end();
    },
    /** @param {{el: HTMLElement}} context */
    render({ el }) {
      const listening = new AbortController();
      const screen = new Screen(playhead, el, listening.signal);
      playhead.screens.add(screen);
      playhead.update();
      screen.tell(playhead.message);
      if (playhead.screens.size === 1) playhead.play(true);
      return () => {
        listening.abort();
        playhead.drop(screen);
      };
    },
  };
}
