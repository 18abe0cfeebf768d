// The kernel loads this in place of Pyodide, and gets a Pyodide with everything installed.

const { search: version } = new URL(import.meta.url);
const here = (/** @type {string} */ name) => new URL(name + version, import.meta.url).href;
const plainFetch = fetch;

/** The big files are compressed in the build, because a plain file server would not do it. */
async function unpacked(/** @type {string} */ name, type = "application/zip") {
  const response = await plainFetch(here(`${name}.gzipped`));
  if (!response.ok || !response.body) throw new Error(`${response.url}: ${response.status}`);
  const bytes = response.body.pipeThrough(new DecompressionStream("gzip"));
  return new Response(bytes, { headers: { "Content-Type": type } });
}

const SET_UP = `
import sys
sys.path.append("/lib/packages.zip")
# Through @cache, some 740 calls fill Chromium's stack, which kills Python with no message.
sys.setrecursionlimit(600)
import pyodide_kernel
pyodide_kernel.ipython_shell.Completer.use_jedi = False  # Tab completes without its 2 MB
`;

/** @param {{indexURL: string}} options */
export async function loadPyodide(options) {
  const packages = unpacked("packages.zip").then((response) => response.arrayBuffer());
  const downloads = new Map([
    [`${options.indexURL}pyodide.asm.wasm`, unpacked("pyodide.asm.wasm", "application/wasm")],
    [`${options.indexURL}python_stdlib.zip`, unpacked("python_stdlib.zip")],
  ]);
  // Pyodide has no option for where its WebAssembly comes from.
  globalThis.fetch = (url, init) => downloads.get(String(url)) ?? plainFetch(url, init);
  const [loader, runtime] = await Promise.all([
    import(here("pyodide.js")),
    unpacked("pyodide.asm.mjs", "text/javascript")
      .then((response) => response.blob())
      .then((script) => import(URL.createObjectURL(script))),
  ]);
  const pyodide = await loader.loadPyodide({
    ...options,
    packages: [], // the settings list some only so that the kernel does not install them
    lockFileURL: here("pyodide-lock.json"),
    createPyodideModule: runtime.default,
  });
  globalThis.fetch = plainFetch;
  pyodide.FS.writeFile("/lib/packages.zip", new Uint8Array(await packages), { canOwn: true });
  pyodide.runPython(SET_UP);
  return pyodide;
}
