// A notebook's page: it runs an unchanged lesson, makes ■ work, and reads as part of a course.

import * as keeping from "./keeping.js";
import * as naming from "./naming.js";
import { CLOSE, hush, say } from "./notice.js";
import { failed, python, RELOAD } from "./python.js";
import { Runner } from "./runner.js";

const FORGOTTEN = "Your notebook is safe, but Python has forgotten what its cells defined.";
const NOT_OPENED =
  "This notebook could not be opened. If you renamed it, it is under All lessons. " +
  "If not, check your connection.";
const NOT_RUN = "This cell may need what the cells above it define, and they have not all run.";
const hasOneNotebook = document.body.dataset.notebook === "notebooks"; // JupyterLab has many

const addressOf = (/** @type {string} */ path) => `?path=${encodeURIComponent(path)}`;

/** @param {(name: string) => Promise<any>} library */
export async function plugins(library) {
  const { INotebookCellExecutor, INotebookTracker, NotebookActions, runCell } =
    await library("@jupyterlab/notebook");
  const { IDocumentManager } = await library("@jupyterlab/docmanager");
  const { Context } = await library("@jupyterlab/docregistry");
  const dialogs = await library("@jupyterlab/apputils");
  /** @type {any} */ let app;
  /** @type {any} */ let notebooks;

  /** @param {string} path */
  const goTo = (path) =>
    hasOneNotebook
      ? location.assign(addressOf(path))
      : app.commands.execute("docmanager:open", { path });

  /** @type {WeakMap<object, Runner>} */
  const runners = new WeakMap();
  const runnerOf = (/** @type {object} */ session) => {
    const runner = runners.get(session) ?? new Runner(runCell);
    runners.set(session, runner);
    return runner;
  };

  /** @param {any} panel @param {string} label @param {any[]} cells */
  const offerToRun = ({ content, sessionContext }, label, cells) => ({
    label,
    act() {
      hush();
      // As if "Run to here" were pressed on the last picture, so that each comes back as it was.
      const pictures = cells.flatMap((cell) => [
        ...cell.node.querySelectorAll(".mv-still:has(img)"),
      ]);
      Object.assign(window, { mvPressed: pictures.at(-1)?.classList[1] });
      return NotebookActions.runCells(content, cells, sessionContext);
    },
  });

  /** A NameError most often means that a cell above has not been run. @param {any} cell */
  function explainNameError(cell) {
    const panel = notebooks.find((/** @type {any} */ each) => each.content.widgets.includes(cell));
    const outputs = /** @type {any[]} */ (cell.model?.outputs?.toJSON() ?? []);
    if (!panel || !outputs.some(({ ename }) => /NameError/.test(ename))) return;
    /** @type {any[]} */ const cells = panel.content.widgets;
    const { ran } = runnerOf(panel.sessionContext);
    const isLeftOut = (/** @type {any} */ other) =>
      other.model.type === "code" && other.model.sharedModel.getSource() && !ran.has(other);
    if (cells.slice(0, cells.indexOf(cell)).some(isLeftOut)) {
      say(NOT_RUN, offerToRun(panel, "Run all cells", cells), CLOSE);
    }
  }

  /** Python in a browser cannot be interrupted. @param {any} panel @param {string} reason */
  function restart(panel, reason) {
    const runner = runnerOf(panel.sessionContext);
    const cells = panel.content.widgets;
    const offer = runner.current
      ? offerToRun(panel, "Run the cells above it", cells.slice(0, cells.indexOf(runner.current)))
      : offerToRun(panel, "Run all cells", cells);
    runner.cancel();
    runner.ran.clear();
    const restarted = panel.sessionContext.restartKernel();
    runner.inTurn(() => restarted);
    say(`${reason} ${FORGOTTEN}`, offer, CLOSE);
  }

  /** @param {any} panel */
  function stop(panel) {
    const { sessionContext } = panel;
    if (sessionContext.session?.kernel?.status === "busy") {
      restart(panel, "Python was restarted to stop the cell.");
    } else runnerOf(sessionContext).cancel();
  }

  /** Run the lesson's own cells, up to the first that the student has changed by then. */
  async function runLesson(/** @type {any} */ panel, /** @type {any[]} */ published) {
    const { content, model, sessionContext } = panel;
    const runner = runnerOf(sessionContext);
    const { signal } = runner.waiting;
    const ignore = () => {};
    for (const [index, cell] of [...content.widgets].entries()) {
      if (signal.aborted || cell.isDisposed) return;
      if (cell.model.type !== "code") continue;
      if (!keeping.isAsPublished(cell.model, published[index])) return;
      const ran = await runner.runNow({
        cell,
        sessionContext,
        notebook: model,
        notebookConfig: content.notebookConfig,
        onCellExecuted: ignore,
        onCellExecutionScheduled: ignore,
      });
      if (!ran) return;
    }
  }

  /** @param {any} panel */
  async function open(panel) {
    const { context, sessionContext } = panel;
    const [published] = await Promise.all([keeping.publishedCells(context.path), context.ready]);
    context.mvFile = context.model.toJSON(); // for the widgets, which an autosave may forestall
    keeping.storeOnlyOnceChanged(context.model, published);
    const isLesson = keeping.isUnchanged(context.model, published);
    if (!(await keeping.claim(panel))) return;
    context.pathChanged.connect(() => keeping.claim(panel));
    if (hasOneNotebook) showTitleAndAddress(context);
    addEventListener("visibilitychange", () => keeping.saveChanges(context));
    python.addEventListener("crash", () => restart(panel, "Python crashed, and was restarted."));
    const { contents } = app.serviceManager;
    const [copy] =
      isLesson && published ? await naming.copiesOf(contents, published).catch(() => []) : [];
    if (copy) {
      const text = `This is the course’s fresh copy. Your own is “${copy.replace(/\.ipynb$/, "")}”.`;
      say(text, { label: "Open yours", act: () => goTo(copy) }, CLOSE);
    }
    await sessionContext.ready;
    await sessionContext.session?.kernel?.info; // the saved pictures stay until Python is here
    if (failed.aborted) return;
    if (!copy) hush();
    if (isLesson && published) await runLesson(panel, published).catch(console.warn);
    else if (!runnerOf(sessionContext).wasAsked) {
      const offer = offerToRun(panel, "Run all cells", panel.content.widgets);
      say("This is your own copy, so it waits for you to run it.", offer, CLOSE);
    }
  }

  /** @param {any} context */
  async function saveAs(context) {
    const path = await naming.saveCopy(dialogs, app.serviceManager.contents, context);
    if (!path) return;
    await keeping.saveChanges(context);
    goTo(path);
  }

  const executor = {
    id: "course:cell-executor",
    provides: INotebookCellExecutor,
    activate: () => ({
      runCell(/** @type {any} */ options) {
        const runner = runnerOf(options.sessionContext);
        runner.wasAsked = true;
        if (options.sessionContext.session?.kernel?.status === "idle" && !failed.aborted) hush();
        return runner.request(options).finally(() => explainNameError(options.cell));
      },
    }),
  };

  const lesson = {
    id: "course:lesson",
    autoStart: true,
    requires: [INotebookTracker, IDocumentManager],
    activate(/** @type {any[]} */ ...given) {
      [app, notebooks] = given;
      const { contents } = app.serviceManager;
      keeping.ignoreStrayKeys();
      keeping.joinLines(contents);
      naming.guardRenames(given[2], Context);
      naming
        .mendSuffix(contents, new URLSearchParams(location.search).get("path") ?? "")
        .then((path) => path && location.replace(`../notebooks/index.html${addressOf(path)}`));
      notebooks.widgetAdded.connect((/** @type {any} */ _, /** @type {any} */ panel) => {
        const opened = runnerOf(panel.sessionContext).inTurn(() => open(panel));
        const file = contents.get(panel.context.path, { content: true });
        file.catch(() => say(NOT_OPENED, RELOAD));
        opened.finally(() => panel.addClass("course-opened"));
        if (hasOneNotebook) followLinksInThisTab(contents, panel.context);
        // It returns at once, or Jupyter would close this notebook and open the copy in a pop-up.
        panel.context.saveAs = async () => void saveAs(panel.context);
      });
      app.commands.commandExecuted.connect((/** @type {any} */ _, /** @type {any} */ { id }) => {
        if (id === "notebook:interrupt-kernel") stop(notebooks.currentWidget);
      });
    },
  };
  return [executor, lesson];
}

/** The tab has the lesson's title, and the address follows a rename. @param {any} context */
function showTitleAndAddress(context) {
  const showAddress = () => history.replaceState(null, "", addressOf(context.path));
  context.pathChanged.connect(showAddress);
  history.pushState = showAddress; // after a rename, Jupyter pushes one that only its server has
  const prose = [...context.model.cells].find((cell) => cell.type === "markdown");
  const heading = prose?.sharedModel.getSource().match(/^#+ +(.+)/)?.[1];
  if (!heading) return;
  const text = heading.replace(/[`*]/g, "");
  const title = /** @type {Element} */ (document.querySelector("title"));
  const show = () => title.textContent === text || title.replaceChildren(text);
  new MutationObserver(show).observe(title, { childList: true }); // Jupyter keeps setting its own
  show();
}

/**
 * Jupyter would open the next lesson in a new tab, with one more Python.
 * @param {any} contents @param {any} context
 */
function followLinksInThisTab(contents, context) {
  // This is where a link in a cell gets its href from.
  const urlOfFile = contents.getDownloadUrl.bind(contents);
  contents.getDownloadUrl = async (/** @type {string} */ path) =>
    path.endsWith(".ipynb") ? addressOf(path) : urlOfFile(path);

  const follow = async (/** @type {MouseEvent} */ event) => {
    const link = /** @type {Element} */ (event.target).closest(
      "a[href^='?path='], .course-links a",
    );
    if (!(link instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    await keeping.saveChanges(context);
    location.assign(link.href);
  };
  addEventListener("click", follow, true);
}
