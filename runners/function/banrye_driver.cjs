// Calls a function-style solution: one JSON value a line in, one JSON value out.
// The program starts with a call of `prepare`, and ends with one of `call`.
"use strict";

const { Console } = require("node:console");
const fs = require("node:fs");

const MAX_NODES = 2_000_000;
const log = new Console(process.stderr);

/** @typedef {{val: unknown, next?: Node | null, left?: Node | null, right?: Node | null}} Node */

class ListNode {
  /** @param {unknown} val @param {Node | null} next */
  constructor(val = 0, next = null) {
    this.val = val;
    this.next = next;
  }
}

class TreeNode {
  /** @param {unknown} val @param {Node | null} left @param {Node | null} right */
  constructor(val = 0, left = null, right = null) {
    this.val = val;
    this.left = left;
    this.right = right;
  }
}

/**
 * The argument of type `kind`, such as `TreeNode` or `ListNode[]`.
 * @param {string} kind
 * @param {unknown[]} values
 * @returns {unknown}
 */
function build(kind, values) {
  if (!kind) return values;
  if (kind.endsWith("[]")) return values.map((one) => build(kind.slice(0, -2), /** @type {unknown[]} */ (one)));
  const nodes = values.map((value) => (value === null ? null : new (kind === "ListNode" ? ListNode : TreeNode)(value)));
  let used = 1;
  const child = () => nodes[used++] ?? null;
  for (const node of nodes) {
    if (node instanceof ListNode) node.next = child();
    else if (node) [node.left, node.right] = [child(), child()];
  }
  return nodes[0] ?? null;
}

/**
 * A linked list's values, or a tree's in level order.
 * @param {Node | Node[] | null | undefined} first
 * @returns {unknown[]}
 */
function flatten(first) {
  if (Array.isArray(first)) return first.map(flatten);
  const nodes = [first];
  for (const node of nodes) {
    if (node) nodes.push(...("left" in node ? [node.left, node.right] : [node.next]));
    if (nodes.length > MAX_NODES) throw new Error("the nodes of the answer form a cycle");
  }
  while (nodes.length > 0 && !nodes.at(-1)) nodes.pop();
  return nodes.map((node) => (node ? node.val : null));
}

/** @param {any} value @returns {string} */
function encode(value) {
  if (typeof value === "bigint" || typeof value === "number") return String(value);
  if (typeof value !== "object" || value === null) return JSON.stringify(value ?? null);
  if ("val" in value) return encode(flatten(value));
  return Symbol.iterator in value ? `[${Array.from(value, encode).join(",")}]` : JSON.stringify(value);
}

/** As the site does for a result whose type is stated. @param {any} answer @param {string | undefined} kind */
function convert(answer, kind) {
  if (kind === "bool") return Boolean(answer);
  if (kind === "number") return typeof answer === "string" ? Number(answer) : answer;
  return kind ? flatten(answer) : answer;
}

function prepare() {
  Object.assign(globalThis, { ListNode, TreeNode, console: log });
}

/**
 * @param {(...values: unknown[]) => any} solve
 * @param {string[]} kinds The node type or "" for each parameter.
 * @param {string} result That of the result, or `void`, `bool` or `number`.
 */
function call(solve, kinds, result) {
  let values;
  try {
    const lines = fs.readFileSync(0, "utf8").split("\n").filter(Boolean);
    if (kinds.length > 0 && kinds.length !== lines.length) throw new RangeError();
    values = lines.map((line, at) => build(kinds[at], JSON.parse(line)));
  } catch {
    log.error("banrye: the input does not fit the parameters");
    process.exitCode = 1;
    return;
  }
  const returned = solve(...values);
  const [answer, kind] = result === "void" ? [values[0], kinds[0]] : [returned, result];
  process.stdout.write(`${encode(convert(answer, kind))}\n`);
}

module.exports = { prepare, call };
