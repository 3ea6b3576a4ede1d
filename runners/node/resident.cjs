// Runs a CommonJS script over and over in one node. Usage: resident.cjs SCRIPT
//
// A run is over when the event loop has nothing left to do, which is when node would exit.
"use strict";

const fs = require("node:fs");
const { createRequire } = require("node:module");
const { dirname } = require("node:path");
const { compileFunction } = require("node:vm");
const channel = require("./channel.cjs");
const globals = require("./globals.cjs");
const hooks = require("./hooks.cjs");
const { HALT, Run } = require("./run.cjs");

const NEEDS_A_PROCESS = /\b(child_process|worker_threads|cluster|import\s*\(|process\s*\.\s*(on|once|abort|kill)\b)/;
// These count from the start of the process.
const PROCESS_CLOCKS = /\b(performance|uptime|cpuUsage|resourceUsage)\b/;

const path = process.argv[2];
const source = fs.readFileSync(path, "utf8");
if (NEEDS_A_PROCESS.test(source) || PROCESS_CLOCKS.test(source)) channel.leave(channel.UNSUPPORTED);
const script = compileFunction(source, ["exports", "require", "module", "__filename", "__dirname"], {
  filename: path,
});

const load = createRequire(path);
/** @type {Map<string, unknown>} */
const loaded = new Map();
/** @param {string} name */
function cachedRequire(name) {
  if (!loaded.has(name)) loaded.set(name, load(name));
  return loaded.get(name);
}

let run = new Run({ input: Buffer.alloc(0), outputLimit: 0 });
hooks.install(() => run);
const restoreGlobals = globals.watch(source);
const { fstatSync } = fs;

/** @param {unknown} error */
function fail(error) {
  if (error !== HALT) {
    // The whole trace would take longer than many runs.
    run.write(2, Buffer.from(`${error instanceof Error ? String(error) : "Uncaught exception"}\n`));
  }
  run.exit(1);
}

function begin() {
  const request = channel.nextRequest();
  run = new Run(request);
  process.argv = [process.execPath, path, ...request.words];
  const main = { id: ".", filename: path, exports: {} };
  cachedRequire.main = main;
  try {
    script.call(main.exports, main.exports, cachedRequire, main, path, dirname(path));
  } catch (error) {
    fail(error);
  }
}

function end() {
  run.exit(Number(process.exitCode ?? 0));
  process.exitCode = undefined;
  process.stdout.removeAllListeners();
  try {
    restoreGlobals();
  } catch {
    channel.leave(channel.UNSUPPORTED);
  }
  if (fstatSync(1).size > 0) channel.leave(channel.UNSUPPORTED);
  run.record();
  setImmediate(begin);
}

/** @type {object | undefined} */
cachedRequire.main = undefined;
process.on("uncaughtException", fail);
process.on("beforeExit", end);
setImmediate(begin);
