// The web worker that runs Python in Pyodide. It passes the page's calls on to `host.py`.

import { pause } from "../../screens/static/scripts/host.js";
import { answerCalls, bytesOf, callsTo, inSite } from "./calls.js";
import { Photo } from "./decoding.js";
import { asJpeg, FramePixels } from "./frames.js";
import { resample } from "./resampling.js";
import { DATABASE, MOUNT, Storage } from "./storage.js";

const PYTHON = "/python";
const STANDARD_LIBRARY = "stdlib.zip";
const FRAME_MS = 120;
const FILE = `${MOUNT}/${DATABASE}`;

/** @type {any} */ export let pyodide;
/** @type {any} */ export let pocket;
/** @type {Storage | undefined} */ let storage;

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

/** @param {string[]} files */
async function loadPython(files) {
  const copies = files.filter((name) => name !== STANDARD_LIBRARY);
  const contents = Promise.all(copies.map((name) => bytesOf(`python/${name}`)));
  const [{ loadPyodide }, module] = await Promise.all(
    ["pyodide.js", "pyodide.asm.js"].map((name) => import(inSite(`runtime/${name}`))),
  );
  pyodide = await loadPyodide({
    indexURL: inSite("runtime/"),
    stdLibURL: inSite(`python/${STANDARD_LIBRARY}`),
    createPyodideModule: module.default,
    env: { PYTHONPATH: `${PYTHON}/app.zip:${PYTHON}/packages.zip:${PYTHON}` },
    async fsInit(/** @type {any} */ FS) {
      (await contents).forEach((content, at) => {
        const path = `${PYTHON}/${copies[at]}`;
        FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
        FS.writeFile(path, content, { canOwn: true });
      });
    },
  });
  pyodide.registerJsModule("browser", { resample });
  pyodide.pyimport("serpentina.pocket.starting").prepare(PYTHON);
}

answerCalls(self, {
  /**
   * Resolves to whether matches will be kept.
   * @param {{ files: string[], name: string, languages: string }} facts @param {MessagePort} networkPort
   */
  async start({ files, name, languages }, networkPort) {
    [storage] = await Promise.all([Storage.find(name), loadPython(files)]);
    const { FS } = pyodide;
    FS.mkdir(MOUNT);
    if (storage) FS.mount(storage.fileSystem(FS), {}, MOUNT);
    const networks = callsTo(networkPort);
    const runNetwork = (/** @type {string} */ network, /** @type {any} */ batch) => {
      const { data, shape } = copied(batch);
      return networks("run", [network, data, shape], [data.buffer]);
    };
    pocket = pyodide.pyimport("serpentina.pocket.host").Pocket(FILE, inSite(""), languages, runNetwork);
    return Boolean(storage);
  },

  exchange: (request) => withDatabase(() => pocket.exchange(JSON.stringify(request))),

  async photo(message, file, size) {
    const result = await pocket.read(new Photo(file, size));
    return withDatabase(() => pocket.receive(JSON.stringify(message), result)).finally(() => result.destroy());
  },

  // A look can take longer than a frame lasts. It goes on, and a later frame's answer has its result.
  async frame(frame, bitmap) {
    const sent = JSON.stringify(frame);
    await Promise.race([pocket.see(sent, new FramePixels(bitmap), asJpeg), pause(FRAME_MS)]);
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
