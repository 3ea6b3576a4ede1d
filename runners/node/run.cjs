// One run of the program: what it reads, what it has written and how it ended.
"use strict";

const { Readable } = require("node:stream");
const channel = require("./channel.cjs");

const STDERR_CHARACTERS = 1 << 13;
const CHUNK_BYTES = 1 << 16;

/** Thrown to unwind a run that is over. Whatever the program does after catching it does not count. */
const HALT = Symbol("halt");

class Run {
  /** @param {{input: Buffer, outputLimit: number}} request */
  constructor({ input, outputLimit }) {
    this.input = input;
    this.position = 0;
    this.room = outputLimit;
    /** @type {Uint8Array[]} */
    this.output = [];
    this.log = "";
    /** @type {number | undefined} */
    this.status = undefined;
    /** @type {Readable | undefined} */
    this.stream = undefined;
    /** @type {(() => void)[]} */
    this.cancellations = [];
  }

  /** @param {number} most */
  read(most = Infinity) {
    const bytes = Buffer.from(this.input.subarray(this.position, this.position + most));
    this.position += bytes.length;
    return bytes;
  }

  /** `process.stdin`, which like the real one delivers nothing before the script has returned. */
  get stdin() {
    this.stream ??= Object.assign(
      new Readable({
        read: () => {
          setImmediate(() => this.stream?.push(this.position < this.input.length ? this.read(CHUNK_BYTES) : null));
        },
      }),
      { fd: 0 },
    );
    return this.stream;
  }

  /**
   * @param {number} descriptor
   * @param {Buffer} bytes
   */
  write(descriptor, bytes) {
    if (this.status !== undefined) return;
    if (descriptor === 2) {
      if (this.log.length < STDERR_CHARACTERS) this.log += bytes.toString("utf8", 0, STDERR_CHARACTERS);
      return;
    }
    this.output.push(bytes);
    this.room -= bytes.length;
    if (this.room < 0) {
      // `console` swallows what its stream throws, so only ending the process stops a loop.
      channel.record(channel.TOO_MUCH_OUTPUT, 0, Buffer.alloc(0), Buffer.alloc(0));
      channel.leave(channel.RETIRE);
    }
  }

  /**
   * Settles the outcome, unless that has been done, and drops the work that is pending.
   * @param {number} status
   */
  exit(status) {
    this.status ??= status & 0xff;
    this.stream?.destroy();
    for (const cancel of this.cancellations.splice(0)) cancel();
  }

  record() {
    channel.record(channel.EXITED, this.status ?? 0, Buffer.concat(this.output), Buffer.from(this.log));
  }
}

module.exports = { HALT, Run };
