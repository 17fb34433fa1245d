// Runs the networks. In a thread of its own, so that they load while Python starts, and fail without it.

import { free } from "../../screens/static/scripts/memory.js";
import { answerCalls, bytesOf, inSite } from "./calls.js";

answerCalls(self, {
  /** @param {string[]} names @param {MessagePort} python */
  async start(names, python) {
    // As bytes, since Chromium keeps 30 MB more of a module that it has compiled from a stream.
    const [ort, wasmBinary] = await Promise.all([import(inSite("runtime/ort.js")), bytesOf("runtime/ort.wasm")]);
    // On two cores a second thread is slower, since Python cuts the next crops meanwhile.
    Object.assign(ort.env.wasm, { wasmBinary, numThreads: 1 });
    const sessions = new Map();
    for (const name of names) {
      const file = await bytesOf(`networks/${name}.onnx`);
      sessions.set(name, await ort.InferenceSession.create(file, { logSeverityLevel: 3 }));
      free(file);
    }
    free(wasmBinary);
    answerCalls(python, {
      /** @param {string} name @param {Uint8Array | Float32Array} batch @param {number[]} shape */
      async run(name, batch, shape) {
        const session = sessions.get(name);
        const outputs = await session.run({ [session.inputNames[0]]: new ort.Tensor(batch, shape) });
        free(batch);
        return session.outputNames.map((/** @type {string} */ output) => {
          const { data, dims } = outputs[output];
          return { name: output, data, shape: dims };
        });
      },
    });
  },
});
