// A real model for the benchmarks: a running Ollama's, or else a GGUF file behind llama-server.
import { test as base } from "./fixtures.js";
import { startLlama, startMadang } from "./servers.js";

export const OLLAMA = { url: "http://127.0.0.1:11434/v1" };

const { MADANG_TEST_OLLAMA: hasOllama, MADANG_TEST_GGUF: file } = process.env;

/** Its `madang` passes requests on to the real model. */
export const test = base.extend({
  madang: async ({}, use) => {
    base.skip(!hasOllama && !file, "set MADANG_TEST_OLLAMA=1 or MADANG_TEST_GGUF");
    const llama = hasOllama ? undefined : await startLlama(file);
    const madang = await startMadang((llama ?? OLLAMA).url, { OPENAI_MODEL: "" });
    await use(madang);
    madang.close();
    llama?.close();
  },
});
