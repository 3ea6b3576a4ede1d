// Sends standard input and output, timers and `process.exit` through the current run.
"use strict";

const fs = require("node:fs");
const { Writable } = require("node:stream");
const channel = require("./channel.cjs");
const { HALT } = require("./run.cjs");

/** @typedef {() => import("./run.cjs").Run} CurrentRun */

/**
 * @param {string | Uint8Array} data
 * @param {unknown} encoding
 */
function toBytes(data, encoding) {
  if (typeof data === "string") {
    return Buffer.from(data, typeof encoding === "string" && Buffer.isEncoding(encoding) ? encoding : "utf8");
  }
  if (data instanceof Uint8Array) return Buffer.from(data);
  throw new TypeError('The "chunk" argument must be of type string or an instance of Buffer or Uint8Array');
}

/**
 * @param {CurrentRun} current
 * @param {number} fd
 */
function outputStream(current, fd) {
  /** @type {(data: string | Uint8Array, ...rest: unknown[]) => boolean} */
  const write = (data, encoding, callback = encoding) => {
    current().write(fd, toBytes(data, encoding));
    if (typeof callback === "function") process.nextTick(callback);
    return true;
  };
  return Object.assign(new Writable(), { fd, write, end: () => channel.leave(channel.UNSUPPORTED) });
}

/**
 * Replaces a function of `fs` for the calls whose first argument is one of `files`.
 * @param {string} name
 * @param {unknown[]} files
 * @param {(...parameters: any[]) => unknown} replacement
 */
function divert(name, files, replacement) {
  const original = Reflect.get(fs, name);
  /** @param {unknown[]} parameters */
  const diverted = (...parameters) => (files.includes(parameters[0]) ? replacement : original)(...parameters);
  Reflect.set(fs, name, Object.defineProperties(diverted, Object.getOwnPropertyDescriptors(original)));
}

/**
 * Paths to standard input need no help, as descriptor 0 holds the input. But node cannot rewind it.
 * @param {CurrentRun} current
 */
function divertFiles(current) {
  divert("readFileSync", [0, "/dev/stdin"], (file, options) => {
    const bytes = file === 0 ? current().read() : Buffer.from(current().input);
    const encoding = typeof options === "string" ? options : options?.encoding;
    return encoding ? bytes.toString(encoding) : bytes;
  });
  divert("readSync", [0], (_, target, offset, length, position) => {
    if (typeof offset === "object" && offset !== null) ({ offset, length, position } = offset);
    if (Number(position ?? -1) >= 0) channel.leave(channel.UNSUPPORTED);
    const bytes = new Uint8Array(target.buffer, target.byteOffset, target.byteLength).subarray(offset ?? 0);
    return current().read(length ?? bytes.length).copy(bytes);
  });
  divert("writeSync", [1, 2], (fd, data, offset, length) => {
    const bytes = toBytes(typeof data === "string" ? data : data.subarray(offset ?? 0).subarray(0, length), length);
    current().write(fd, bytes);
    return bytes.length;
  });
  for (const name of ["writeFileSync", "appendFileSync"]) {
    divert(name, [1, "/dev/stdout"], (_, data, encoding) => current().write(1, toBytes(data, encoding)));
  }
  for (const name of ["read", "readFile", "write", "writeFile", "writevSync", "closeSync"]) {
    divert(name, [0, 1, 2], () => channel.leave(channel.UNSUPPORTED));
  }
}

/** @param {CurrentRun} current */
function trackTimers(current) {
  for (const [set, clear] of [
    ["setTimeout", "clearTimeout"],
    ["setInterval", "clearInterval"],
  ]) {
    const [start, cancel] = [Reflect.get(globalThis, set), Reflect.get(globalThis, clear)];
    /** @param {unknown[]} parameters */
    const tracked = (...parameters) => {
      const timer = start(...parameters);
      if (current().status === undefined) current().cancellations.push(() => cancel(timer));
      else cancel(timer);
      return timer;
    };
    Reflect.set(globalThis, set, tracked);
  }
}

/** @param {CurrentRun} current */
function install(current) {
  Object.defineProperties(process, {
    stdin: { get: () => current().stdin },
    stdout: { value: outputStream(current, 1) },
    stderr: { value: outputStream(current, 2) },
  });
  process.exit = (status) => {
    current().exit(Number(status ?? process.exitCode ?? 0));
    throw HALT;
  };
  divertFiles(current);
  trackTimers(current);
}

module.exports = { install };
