// Undoes what a run did to the global object and the built-in objects.
"use strict";

const { defineProperty, deleteProperty, getOwnPropertyDescriptor, ownKeys } = Reflect;

const BUILT_INS =
  "Array BigInt Boolean Function JSON Map Math Number Object RegExp Set String console process".split(" ");

/**
 * Remembers an object's own properties, or only those in `only`.
 * @param {object} target
 * @param {Set<unknown>} only
 * @returns {() => void} puts them back and removes any that are new
 */
function remember(target, only) {
  const known = new Set(ownKeys(target));
  const kept = [...known].filter((key) => only.has(key));
  const descriptors = kept.map((key) => getOwnPropertyDescriptor(target, key) ?? {});
  return () => {
    const keys = ownKeys(target);
    // The program may have replaced `forEach` or the array iterator.
    for (let index = 0; index < keys.length; index++) {
      if (!known.has(keys[index]) && !deleteProperty(target, keys[index])) throw new Error("a fixed property");
    }
    for (let index = 0; index < kept.length; index++) defineProperty(target, kept[index], descriptors[index]);
  };
}

/**
 * Looking at every built-in costs more than a small solution does, so this watches only the
 * objects and the properties that `source` names.
 * @param {string} source
 * @returns {() => void} throws if something cannot be undone
 */
function watch(source) {
  const words = new Set(source.match(/[\w$]+/g));
  const assigned = new Set(source.match(/[\w$]+(?=["'\]\s]*(?:\?\?|\|\|)?=[^=>])/g));
  const extensive = ["prototype", "__proto__", "defineProperty", "assign"].some((word) => words.has(word));
  /** @type {object[]} */
  const targets = [globalThis];
  for (const name of BUILT_INS.filter((builtIn) => words.has(builtIn))) {
    const builtIn = Reflect.get(globalThis, name);
    if (extensive || new RegExp(`\\b${name}\\.\\w+\\s*=[^=]`).test(source)) targets.push(builtIn);
    if (extensive && builtIn.prototype) targets.push(builtIn.prototype);
  }
  if (assigned.has("write")) targets.push(process.stdout);
  assigned.delete("exitCode");
  const restorers = targets.map((target) => remember(target, extensive ? words : assigned));
  return () => {
    for (let index = 0; index < restorers.length; index++) restorers[index]();
  };
}

module.exports = { watch };
