// wasm-bindgen ends the name of each import with a hash, which gzip cannot shrink. Given a module
// and its script, this puts a number of the same length in the place of each, so no offset moves.
import { readFileSync, writeFileSync } from "node:fs";

const HASH = /(?<=__wbg_\w+_)[0-9a-f]{16}/g;

/** @type {Map<string, string>} */
const numbers = new Map();

/**
 * @param {string} hash
 * @returns {string}
 */
function numbered(hash) {
  const number = numbers.get(hash) ?? String(numbers.size).padStart(hash.length, "0");
  numbers.set(hash, number);
  return number;
}

for (const file of process.argv.slice(2)) {
  writeFileSync(file, readFileSync(file, "latin1").replace(HASH, numbered), "latin1");
}
