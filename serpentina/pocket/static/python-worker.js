// The web worker that runs Python in Pyodide. It passes the page's calls on to `host.py`.

import { pause } from "../../screens/static/scripts/host.js";
import { free } from "../../screens/static/scripts/memory.js";
import { answerCalls, bytesOf, callsTo, inSite, responseOf } from "./calls.js";
import { Photo } from "./decoding.js";
import { asJpeg, Pixels } from "./pixels.js";
import { resample } from "./resampling.js";
import { DATABASE, MOUNT, Storage } from "./storage.js";

/** @typedef {ReturnType<typeof callsTo>} Calls */

const PYTHON = "/python";
const FRAME_MS = 120;
const ARCHIVES = ["packages.tar.zst", "app.tar.zst"];
// Each file in one piece. `unpackArchive` writes small ones, and the file is copied whenever it grows.
const UNPACK = `
import importlib, io, tarfile
def unpack(archive, folder):
    tarfile.open(fileobj=io.BytesIO(archive.to_bytes()), copybufsize=2**23).extractall(folder)
    importlib.invalidate_caches()
unpack`;
const FILE = `${MOUNT}/${DATABASE}`;

/** @type {any} */ export let pyodide;
/** @type {any} */ export let pocket;
/** @type {Storage | undefined} */ let storage;

/** @type {(networks: Calls) => void} */
let connected;
/** @type {Calls | Promise<Calls>} */
let networks = new Promise((resolve) => {
  connected = resolve;
});
/** Kept until it is stored, so that a full storage does not have it read again. @type {Map<string, any>} */
const readings = new Map();

/** @param {() => string} call Gives JSON. */
async function withDatabase(call) {
  try {
    return JSON.parse(storage ? await storage.withLock(call) : call());
  } catch (error) {
    if (error instanceof DOMException) return { unstored: error.message };
    throw error;
  }
}

/** A copy of a NumPy array or of bytes. @param {any} proxy */
function copied(proxy) {
  const buffer = proxy.getBuffer();
  const copy = { data: buffer.data.slice(), shape: [...buffer.shape] };
  buffer.release();
  return copy;
}

async function loadPython() {
  const [{ loadPyodide }, module, standardLibrary, archives] = await Promise.all([
    import(inSite("runtime/pyodide.js")),
    import(inSite("runtime/pyodide.asm.js")),
    responseOf("python/stdlib.bin").then(({ body }) =>
      new Response(body?.pipeThrough(new DecompressionStream("gzip"))).blob(),
    ),
    Promise.all(ARCHIVES.map((name) => bytesOf(`python/${name}`))),
    responseOf("runtime/pyodide.asm.wasm", "HEAD"), // Pyodide would wait for ever for a file that fails.
  ]);
  const stdLibURL = URL.createObjectURL(standardLibrary);
  pyodide = await loadPyodide({
    indexURL: inSite("runtime/"),
    stdLibURL,
    createPyodideModule: module.default,
    env: { PYTHONPATH: `${PYTHON}/app.zip` },
  });
  URL.revokeObjectURL(stdLibURL);
  const unpack = pyodide.runPython(UNPACK);
  for (const archive of archives) unpack(archive, PYTHON);
  archives.forEach(free);
  pyodide.registerJsModule("browser", { resample, as_jpeg: asJpeg });
  pyodide.pyimport("serpentina.pocket.starting").prepare(PYTHON);
}

answerCalls(self, {
  /**
   * Resolves to whether matches will be kept.
   * @param {{ name: string, languages: string, maxTouchPoints: number }} facts
   */
  async start({ name, languages, maxTouchPoints }) {
    // Pyodide avoids a crash on an iPad only if it knows one by this, which a worker lacks.
    Object.defineProperty(navigator, "maxTouchPoints", { value: maxTouchPoints });
    [storage] = await Promise.all([Storage.find(name), loadPython()]);
    const { FS } = pyodide;
    FS.mkdir(MOUNT);
    if (storage) FS.mount(storage.fileSystem(FS), {}, MOUNT);
    const runNetwork = (/** @type {string} */ network, /** @type {any} */ batch) => {
      const { data, shape } = copied(batch);
      const run = (/** @type {Calls} */ call) => call("run", [network, data, shape], [data.buffer]);
      // Not after a promise, which would hold each batch back until Python has cut them all.
      return networks instanceof Promise ? networks.then(run) : run(networks);
    };
    pocket = pyodide.pyimport("serpentina.pocket.host").Pocket(FILE, inSite(""), languages, runNetwork);
    // They are loaded by now, and the browser keeps a copy of its own.
    for (const file of FS.readdir(PYTHON).filter((/** @type {string} */ one) => one.endsWith(".wasm"))) {
      free(FS.lookupPath(`${PYTHON}/${file}`).node.contents);
      FS.unlink(`${PYTHON}/${file}`);
    }
    return Boolean(storage);
  },

  /** @param {MessagePort} port @param {string} [failure] Why the networks did not start. */
  connect(port, failure) {
    networks = failure ? () => Promise.reject(new Error(failure)) : callsTo(port);
    connected(networks);
  },

  exchange: (request) => withDatabase(() => pocket.exchange(JSON.stringify(request))),

  async photo(message, file, size) {
    const result = readings.get(message.id) ?? (await pocket.read(new Photo(file, size)));
    const answer = await withDatabase(() => pocket.receive(JSON.stringify(message), result));
    readings.set(message.id, result);
    for (const [id, reading] of readings) {
      if (id === message.id && answer.unstored) continue;
      readings.delete(id);
      reading.destroy();
    }
    return answer;
  },

  // A look can take longer than a frame lasts. It goes on, and a later frame's answer has its result.
  async frame(frame, picture) {
    const sent = JSON.stringify(frame);
    await Promise.race([pocket.see(sent, new Pixels(picture)), pause(FRAME_MS)]);
    return withDatabase(() => pocket.follow(sent));
  },

  backup: (message, data) =>
    withDatabase(() => {
      const { FS } = pyodide;
      FS.mkdirTree("/upload");
      FS.mount(FS.filesystems.WORKERFS, { blobs: [{ name: "backup", data }] }, "/upload");
      try {
        return pocket.restore(JSON.stringify(message), "/upload/backup");
      } finally {
        FS.unmount("/upload");
      }
    }),

  async download(path) {
    /** @type {Blob[]} */
    const pieces = [];
    const take = (/** @type {any} */ piece) => void pieces.push(new Blob([copied(piece).data]));
    const { result, ...failure } = await withDatabase(() => pocket.download(path, take));
    return { ...failure, result: result && new File(pieces, result.name ?? "", { type: result.type }) };
  },

  lastChange: () => withDatabase(() => pocket.last_change()),

  async damagedFile() {
    return { result: await storage?.withLock(() => new File([pyodide.FS.readFile(FILE)], DATABASE)) };
  },

  async startAfresh() {
    await storage?.withLock(() => {
      for (const file of [`${FILE}-journal`, FILE]) pyodide.FS.truncate(file, 0);
    });
    return {};
  },
});
