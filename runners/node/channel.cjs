// The stub's end of the protocol in docs/runners.md.
"use strict";

const { closeSync, constants, ftruncateSync, openSync, readSync, writeSync } = require("node:fs");

const [REQUESTS_FD, RECORDS_FD, COMMANDS_FD, REPLIES_FD] = [200, 201, 202, 203];
const [READY, RETIRE, UNSUPPORTED] = ["D", "R", "U"];
const [EXITED, TOO_MUCH_OUTPUT] = [0, 3];
const SLICE_NANOSECONDS = 25_000_000n;
const SLICE_BYTES = 1 << 20;
const RECORD_HEADER_BYTES = 16;

const now = process.hrtime.bigint;
const kill = process.kill.bind(process);

let batch = Buffer.alloc(0);
let at = 0;
let deadline = 0n;
let recorded = 0;
let outputLimit = 0;

/**
 * Sends a last reply and ends the process.
 * @param {string} reply
 */
function leave(reply) {
  writeSync(REPLIES_FD, reply);
  kill(process.pid, "SIGKILL");
}

function beginSlice() {
  writeSync(REPLIES_FD, READY);
  const command = Buffer.alloc(8);
  if (readSync(COMMANDS_FD, command, 0, command.length, null) !== command.length) leave(RETIRE);
  batch = Buffer.allocUnsafe(command.readUInt32LE(0));
  readSync(REQUESTS_FD, batch, 0, batch.length, 0);
  outputLimit = command.readUInt32LE(4);
  at = 0;
  recorded = 0;
  deadline = now() + SLICE_NANOSECONDS;
}

function takeNumber() {
  at += 4;
  return batch.readUInt32LE(at - 4);
}

function takeBytes(length = takeNumber()) {
  at += length;
  return batch.subarray(at - length, at);
}

/**
 * @param {number} descriptor
 * @param {Buffer} contents
 */
function overwrite(descriptor, contents) {
  writeSync(descriptor, contents, 0, contents.length, 0);
  ftruncateSync(descriptor, contents.length);
}

/** Waits for a request, and lays out its standard input and files. */
function nextRequest() {
  if (at === batch.length || recorded > SLICE_BYTES || now() > deadline) beginSlice();
  const [length, argumentCount, files] = [takeNumber(), takeNumber(), takeNumber()];
  const input = takeBytes(length);
  overwrite(0, input);
  /** @type {string[]} */
  const words = [];
  while (words.length < argumentCount) words.push(takeBytes().toString());
  for (let index = 0; index < files; index++) {
    const descriptor = openSync(takeBytes(), constants.O_WRONLY | constants.O_CREAT, 0o600);
    overwrite(descriptor, takeBytes());
    closeSync(descriptor);
  }
  return { input, words, outputLimit };
}

/**
 * @param {number} kind
 * @param {number} status
 * @param {Buffer} printed
 * @param {Buffer} logged
 */
function record(kind, status, printed, logged) {
  const entry = Buffer.concat([Buffer.allocUnsafe(RECORD_HEADER_BYTES), printed, logged]);
  entry.writeUInt32LE(kind, 0);
  entry.writeUInt32LE(status, 4);
  entry.writeUInt32LE(printed.length, 8);
  entry.writeUInt32LE(logged.length, 12);
  recorded += writeSync(RECORDS_FD, entry);
}

module.exports = { EXITED, RETIRE, TOO_MUCH_OUTPUT, UNSUPPORTED, leave, nextRequest, record };
