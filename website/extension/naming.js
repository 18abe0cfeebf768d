// A notebook stays a notebook under any name, and no name replaces another file.

const SUFFIX = ".ipynb";
const PUBLISHED = new URL("../../api/contents/all.json", import.meta.url);

/** @param {string} name */
const asNotebook = (name) => (name.endsWith(SUFFIX) ? name : name + SUFFIX);

/** @param {any} contents @param {string} path */
const find = (contents, path) => contents.get(path, { content: false }).catch(() => null);

/** @param {any} contents @param {string} path */
async function checkName(contents, path) {
  // JupyterLite would take it for the start of an escape, and never find the file again.
  if (path.includes("%")) throw new Error("A name cannot have a % in it. Choose another name.");
  const other = await find(contents, path);
  if (!other) return;
  const kind = other.type === "directory" ? "folder" : other.type;
  throw new Error(`There is already a ${kind} called ${path}. Choose another name.`);
}

/**
 * JupyterLite would write over another file, with no question. Python's own renames still may.
 * @param {any} documents it renames for the list of files @param {any} Context and it for a title
 */
export function guardRenames(documents, Context) {
  const { contents } = documents.services;
  const checked = async (/** @type {string} */ path, /** @type {string} */ wanted) => {
    const target = path.endsWith(SUFFIX) ? asNotebook(wanted) : wanted;
    if (target !== path) await checkName(contents, target);
    return target;
  };
  documents.rename = async (/** @type {string} */ path, /** @type {string} */ wanted) => {
    const target = await checked(path, wanted);
    return target === path ? find(contents, path) : contents.rename(path, target);
  };
  const { rename } = Context.prototype;
  Context.prototype.rename = async function (/** @type {string} */ name) {
    const folder = this.path.replace(/[^/]*$/, "");
    const target = await checked(this.path, folder + name);
    if (target !== this.path) await rename.call(this, target.slice(folder.length));
  };
}

/**
 * Give its suffix back to a notebook that lost it in a rename, as earlier sites let it.
 * @param {any} contents @param {string} path @returns {Promise<string | undefined>} its new path
 */
export async function mendSuffix(contents, path) {
  if (path.endsWith(SUFFIX) || (await find(contents, path))?.type !== "notebook") return undefined;
  let name = path + SUFFIX;
  for (let number = 2; await find(contents, name); number++) name = `${path} ${number}${SUFFIX}`;
  return (await contents.rename(path, name)).path;
}

/**
 * Ask for a name, and save a copy under it.
 * @param {any} dialogs JupyterLab's apputils @param {any} contents @param {any} context
 * @returns {Promise<string | undefined>} its path
 */
export async function saveCopy({ InputDialog, showErrorMessage }, contents, context) {
  const question = { title: "Save Notebook As…", text: context.path, okLabel: "Save" };
  const name = (await InputDialog.getText(question)).value?.trim();
  if (!name) return undefined;
  const path = asNotebook(name);
  try {
    if (path !== context.path) {
      await checkName(contents, path);
      const content = context.model.toJSON();
      return (await contents.save(path, { type: "notebook", format: "json", content })).path;
    }
    await context.save();
  } catch (error) {
    showErrorMessage("It was not saved", /** @type {Error} */ (error));
  }
  return undefined;
}

/** @param {any[]} cells as a file has them */
const titleOf = (cells) => [cells[0]?.source].flat().join("").split("\n")[0];

/**
 * The student's notebooks that began as this lesson, the newest first.
 * @param {any} contents @param {any[]} lesson its cells @returns {Promise<string[]>} their paths
 */
export async function copiesOf(contents, lesson) {
  const [all, published] = await Promise.all([
    contents.get("", { content: true }),
    fetch(PUBLISHED).then((response) => response.json()),
  ]);
  const lessons = new Set(published.content.map((/** @type {any} */ file) => file.path));
  const copies = [];
  for (const { type, path } of all.content) {
    if (type !== "notebook" || lessons.has(path)) continue;
    const file = await contents.get(path, { content: true });
    if (titleOf(file.content.cells) === titleOf(lesson)) copies.push(file);
  }
  copies.sort((a, b) => b.last_modified.localeCompare(a.last_modified));
  return copies.map((file) => file.path);
}
