// SQLite's file and its journal, in the origin private file system. SQLite writes only the pages
// that change, and its journal undoes a write that a closing tab cut short.

export const DATABASE = "serpentina.sqlite";
export const MOUNT = "/kept";

const NAMES = [DATABASE, `${DATABASE}-journal`];
const [NO_ENTRY, NO_SPACE, IO_ERROR] = [44, 51, 29]; // Emscripten's numbers.
const [FOLDER_MODE, FILE_MODE] = [0o40777, 0o100666];

export class Storage {
  /** Open only while the lock is held: access handles are exclusive. @type {Record<string, any>} */
  #open = {};
  #unflushed = "";

  /** Nothing, where the browser refuses its storage. @param {string} name */
  static async find(name) {
    try {
      const root = await navigator.storage.getDirectory();
      const folder = await root.getDirectoryHandle(encodeURIComponent(name), { create: true });
      const files = await Promise.all(NAMES.map((file) => folder.getFileHandle(file, { create: true })));
      return "createSyncAccessHandle" in files[0] ? new Storage(name, folder) : undefined;
    } catch {
      return undefined;
    }
  }

  /** @param {string} name @param {FileSystemDirectoryHandle} folder */
  constructor(name, folder) {
    this.name = name;
    this.folder = folder;
  }

  /** @template Result @param {() => Result} work @returns {Promise<Result>} */
  withLock(work) {
    return navigator.locks.request(this.name, async () => {
      try {
        const opening = NAMES.map(async (name) => {
          const file = /** @type {any} */ (await this.folder.getFileHandle(name, { create: true }));
          this.#open[name] = await file.createSyncAccessHandle();
        });
        await Promise.allSettled(opening); // Even if one fails, the other has to be closed.
        await Promise.all(opening);
        return work();
      } finally {
        for (const file of Object.values(this.#open)) file.close();
        this.#open = {};
      }
    });
  }

  /**
   * As a file system for Emscripten. Deleting the journal only empties it, which SQLite takes as the same.
   * @param {any} FS
   */
  fileSystem(FS) {
    /** @template Result @param {{ name: string }} node @param {(file: any) => Result} use */
    const withFile = ({ name }, use) => {
      try {
        return use(this.#open[name]);
      } catch (error) {
        throw new FS.ErrnoError(/** @type {Error} */ (error).name === "QuotaExceededError" ? NO_SPACE : IO_ERROR);
      }
    };
    /** @param {any} node */
    const sizeOf = (node) => (FS.isFile(node.mode) ? withFile(node, (file) => file.getSize()) : 0);
    /**
     * Emscripten drops SQLite's `fdatasync`. A power cut is still safe if each file is flushed before the other changes.
     * @template Result @param {{ name: string }} node @param {(file: any) => Result} change
     */
    const changing = (node, change) => {
      if (this.#unflushed && this.#unflushed !== node.name) withFile({ name: this.#unflushed }, (file) => file.flush());
      this.#unflushed = node.name;
      return withFile(node, change);
    };
    /** @type {Record<string, (...given: any[]) => unknown>} */
    const stream_ops = {
      read: ({ node }, heap, offset, length, at) =>
        withFile(node, (file) => file.read(heap.subarray(offset, offset + length), { at })),
      write: ({ node }, heap, offset, length, at) =>
        changing(node, (file) => file.write(heap.subarray(offset, offset + length), { at })),
      llseek: (stream, offset, whence) => offset + [0, stream.position, sizeOf(stream.node)][whence],
    };
    /** @type {Record<string, (...given: any[]) => unknown>} */
    const node_ops = {
      getattr(node) {
        const [size, time] = [sizeOf(node), new Date(0)];
        return { dev: 2, ino: node.id, mode: node.mode, nlink: 1, size, atime: time, mtime: time, ctime: time };
      },
      setattr: (node, { size }) => size === undefined || changing(node, (file) => file.truncate(size)),
      lookup(parent, name) {
        if (!NAMES.includes(name)) throw new FS.ErrnoError(NO_ENTRY);
        return newNode(parent, name, FILE_MODE);
      },
      unlink: (_, name) =>
        changing({ name }, (file) => {
          file.truncate(0);
          file.flush();
          this.#unflushed = "";
        }),
    };
    /** @param {any} parent @param {string} name @param {number} mode */
    const newNode = (parent, name, mode) => Object.assign(FS.createNode(parent, name, mode), { node_ops, stream_ops });
    return { mount: () => newNode(null, "/", FOLDER_MODE) };
  }
}
