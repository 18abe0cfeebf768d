// Runs a notebook's cells one at a time. JupyterLite's own queue drops a request that comes before
// Python does, and leaves the cells behind an error at [*].

import { mention } from "./notice.js";
import { failed } from "./python.js";

const LONG_RUN = 5000; // ms
const STILL_RUNNING = "This cell is still running. If it does not end, press ■ above to stop it.";

export class Runner {
  /** @type {Promise<unknown>} */ queue = Promise.resolve();
  /** @type {any} the cell that Python is running */ current;
  waiting = new AbortController();
  wasAsked = false;
  ran = new Set(); // the cells that this Python has run
  stopHinting = () => {};

  /** @param {(options: any) => Promise<boolean>} runCell JupyterLab's */
  constructor(runCell) {
    this.runCell = runCell;
    failed.addEventListener("abort", () => this.cancel());
  }

  /** Do a job after those already asked for. @template T @param {() => Promise<T>} job */
  inTurn(job) {
    const done = this.queue.then(job);
    this.queue = done.catch(() => {});
    return done;
  }

  /** Forget every cell that is waiting. */
  cancel() {
    this.stopHinting();
    this.waiting.abort();
    this.waiting = new AbortController();
  }

  /** @param {any} options @returns {Promise<boolean>} did it run to its end? */
  async runNow(options) {
    this.current = options.cell;
    this.ran.add(options.cell);
    const timer = setTimeout(() => {
      this.stopHinting = mention(STILL_RUNNING);
    }, LONG_RUN);
    this.stopHinting = () => clearTimeout(timer);
    try {
      return await this.runCell(options);
    } finally {
      this.current = undefined;
      this.stopHinting();
    }
  }

  /** Run a cell in its turn. If it fails, those behind it are not run. @param {any} options */
  async request(options) {
    const { model } = options.cell;
    if (model.type !== "code") return this.runCell(options);
    if (failed.aborted) return false;
    const { signal } = this.waiting;
    const cancelled = new Promise((resolve) => signal.addEventListener("abort", resolve));
    const ran = this.inTurn(async () => {
      if (signal.aborted || options.cell.isDisposed) return false;
      let succeeded = false;
      try {
        succeeded = await this.runNow(options);
        return succeeded;
      } finally {
        if (!succeeded && !signal.aborted) this.cancel();
      }
    });
    model.executionState = "running";
    try {
      return await Promise.race([ran, cancelled.then(() => false)]);
    } finally {
      model.executionState = "idle";
    }
  }
}
