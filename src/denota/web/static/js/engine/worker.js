// Starts Denota's own Python and Prolog in WebAssembly, and passes requests to web/browser.py.

const HOME = "/home/denota";
const ARCHIVES = ["libraries.zip", "denota.zip", "contents.zip"];
const PYTHON = ["pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"];
const PROLOG = ["swipl.wasm", "swipl.data"];
/** The part of the progress bar that downloading takes. Starting takes the rest. */
const DOWNLOADING = 0.6;

let answer, runtimes, addressOf;

onmessage = async ({ data }) => {
  try {
    if (data.runtimes) await start(data);
    postMessage({ reply: data.name && answer(data.name, data.body) });
  } catch (error) {
    console.error(error);
    postMessage({
      fault: String(error?.message ?? error)
        .trim()
        .split("\n")
        .at(-1),
    });
  }
};

const report = (doing, share) => postMessage({ progress: { doing, share } });
const megabytes = (bytes) => `${(bytes / 1e6).toFixed(0)} MB`;

async function start(site) {
  runtimes = site.runtimes;
  addressOf = (name) => new URL(runtimes[name].address, site.base).href;
  const files = download([...PROLOG, ...PYTHON, ...ARCHIVES]);
  const [prolog, python, ...archives] = await Promise.all([
    startProlog(files),
    startPython(files),
    ...ARCHIVES.map((name) => files.get(name)),
  ]);
  report("Starting Denota", 0.75);
  for (const archive of archives) unpack(python, archive);
  copyFolder(python.FS, prolog.FS, `${HOME}/denota/prolog`);
  call(prolog, "use_module(File)", { File: `${HOME}/denota/prolog/requests` });
  report("Starting Denota", 0.85);
  python.pyimport("sys").path.append(HOME);
  const askProlog = (request) =>
    call(prolog, "requests:answer(Request, Reply)", { Request: new prolog.prolog.String(request) })
      .Reply;
  const { start: open } = python.pyimport("denota.web.browser");
  answer = open(`${HOME}/contents`, askProlog, () => fetchProver(python));
}

/** Each file's bytes, as a promise. */
function download(names) {
  const total = names.reduce((sum, name) => sum + runtimes[name].bytes, 0);
  let arrived = 0;
  const counting = {
    transform(chunk, stream) {
      arrived += chunk.length;
      const doing = arrived < total ? "Fetching Python and Prolog" : "Starting Python and Prolog";
      report(doing, (DOWNLOADING * arrived) / total);
      stream.enqueue(chunk);
    },
  };
  const bytesOf = async (name) => {
    const response = await fetch(addressOf(name));
    if (!response.ok) throw new Error(`${name} is missing from this site; reload the page`);
    return new Response(response.body.pipeThrough(new TransformStream(counting))).arrayBuffer();
  };
  return new Map(names.map((name) => [name, bytesOf(name)]));
}

async function startPython(files) {
  const [{ loadPyodide }, { default: createPyodideModule }, ...bytes] = await Promise.all([
    import(addressOf("pyodide.js")),
    import(addressOf("pyodide.asm.js")),
    ...PYTHON.map((name) => files.get(name)),
  ]);
  // Pyodide fetches its own files. It gets those already here, whatever type the host gave them.
  self.fetch = async (address) => {
    const found = bytes[PYTHON.findIndex((name) => String(address).endsWith(name))];
    return new Response(found, { headers: { "Content-Type": "application/wasm" } });
  };
  return loadPyodide({ indexURL: new URL(".", location).href, createPyodideModule });
}

async function startProlog(files) {
  const [{ default: SWIPL }, code, library] = await Promise.all([
    import(addressOf("swipl.js")),
    ...PROLOG.map((name) => files.get(name)),
  ]);
  const compiled = await WebAssembly.compile(code);
  return SWIPL({
    arguments: ["-q"],
    getPreloadedPackage: () => library,
    instantiateWasm: (imports, done) => WebAssembly.instantiate(compiled, imports).then(done),
  });
}

function call({ prolog }, goal, bindings) {
  const result = prolog.query(goal, bindings).once();
  if (!result.success) throw new Error(result.message ?? `Prolog could not answer ${goal}`);
  return result;
}

const unpack = (python, archive) => python.unpackArchive(archive, "zip", { extractDir: HOME });

function copyFolder(from, to, folder) {
  to.mkdirTree(folder);
  for (const name of from.readdir(folder).filter((name) => !name.startsWith("."))) {
    const path = `${folder}/${name}`;
    if (from.isDir(from.stat(path).mode)) copyFolder(from, to, path);
    else to.writeFile(path, from.readFile(path));
  }
}

/** Called in the middle of a Python import, which cannot wait for a promise. */
function fetchProver(python) {
  report(`Fetching the prover (${megabytes(runtimes["prover.zip"].bytes)})`);
  try {
    const request = new XMLHttpRequest();
    request.open("GET", addressOf("prover.zip"), false);
    request.responseType = "arraybuffer";
    request.send();
    unpack(python, request.response);
    return true;
  } catch {
    return false;
  } finally {
    postMessage({ resumed: true });
  }
}
