// Runs the networks. In a thread of its own, so that they load while Python starts.

import { answerCalls, bytesOf, free, inSite } from "./calls.js";

answerCalls(self, {
  /** @param {string[]} names @param {MessagePort} python */
  async start(names, python) {
    const files = names.map((name) => bytesOf(`networks/${name}.onnx`));
    const [ort, wasmBinary] = await Promise.all([import(inSite("runtime/ort.js")), bytesOf("runtime/ort.wasm")]);
    // More threads would need headers that a static host cannot send.
    Object.assign(ort.env.wasm, { wasmBinary, numThreads: 1 });
    const sessions = new Map();
    for (const name of names) {
      sessions.set(name, await ort.InferenceSession.create(await files.shift(), { logSeverityLevel: 3 }));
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
