// Steps through the pictures that src/report/picture/page.rs packs into the page.

/**
 * @typedef {{plain: string, symbol: string | null, offset: number | null, tone: string}} Look
 * @typedef {{title: string, looks: Look[], cells: string}} PackedPanel
 * @typedef {object} Case
 * @property {string} title
 * @property {number} height
 * @property {number} width
 * @property {[number, number, number, number]} view top, left, height, width
 * @property {number} lastStep
 * @property {[number, string][]} events
 * @property {string} legend
 * @property {string[]} summary
 * @property {PackedPanel[]} panels
 * @typedef {object} Panel
 * @property {string} title
 * @property {Look[]} looks
 * @property {Uint32Array} lookOf per cell, an index into `looks`
 * @property {Uint32Array} stepOf per cell, the step from which its label shows
 * @property {HTMLTableElement} table
 * @property {HTMLCanvasElement} map
 */

const MAP_SIDE = 256;
const MOST_LISTED_EVENTS = 500;
/** Playing takes about this long, however many steps there are. */
const PLAY_MILLISECONDS = 8000;
const [SHORTEST_FRAME, LONGEST_FRAME] = [50, 500];

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const slider = /** @type {HTMLInputElement} */ (byId("step"));
const chooser = /** @type {HTMLSelectElement} */ (byId("case"));
const cases = /** @type {Case[]} */ (JSON.parse(byId("data").textContent ?? ""));

let shown = /** @type {Case} */ (cases[0]);
/** @type {Panel[]} */
let panels = [];
let step = 0;
/** The timer while it plays, or else 0. */
let player = 0;
let view = { top: 0, left: 0, height: 0, width: 0 };

/** @type {(value: number, most: number) => number} */
const clamp = (value, most) => Math.max(0, Math.min(value, most));

/** @type {(tag: string, text: string) => HTMLElement} */
const withText = (tag, text) => Object.assign(document.createElement(tag), { textContent: text });

/** @type {(packed: PackedPanel) => Panel} */
function unpack({ title, looks, cells }) {
  let position = 0;
  // Base 26, the lowest digit first: lower-case letters, and a capital for the last.
  const next = () => {
    for (let value = 0, weight = 1; ; weight *= 26) {
      const code = cells.charCodeAt(position++);
      value += ((code & 31) - 1) * weight;
      if (!(code & 32)) return value;
    }
  };
  const lookOf = new Uint32Array(shown.height * shown.width);
  const stepOf = new Uint32Array(lookOf.length);
  const lastSteps = looks.map(() => 0);
  for (let cell = 0; cell < lookOf.length; cell++) {
    const look = next();
    const change = next();
    lookOf[cell] = look;
    lastSteps[look] = (lastSteps[look] ?? 0) + (change % 2 ? (1 - change) / 2 : change / 2);
    stepOf[cell] = lastSteps[look];
  }
  const table = document.createElement("table");
  return { title, looks, lookOf, stepOf, table, map: createMap() };
}

/** @type {(panel: Panel, cell: number) => {text: string, tone: string, now: boolean}} */
function appearance(panel, cell) {
  const look = /** @type {Look} */ (panel.looks[panel.lookOf[cell] ?? 0]);
  const from = panel.stepOf[cell] ?? 0;
  if (step < from) return { text: look.plain, tone: "plain", now: false };
  const number = look.offset === null ? "" : from + look.offset;
  return { text: `${look.symbol ?? ""}${number}`, tone: look.tone, now: step > 0 && step === from };
}

function createMap() {
  const map = Object.assign(document.createElement("canvas"), { width: MAP_SIDE, height: MAP_SIDE });
  map.hidden = view.height === shown.height && view.width === shown.width;
  map.setAttribute("role", "img");
  map.setAttribute("aria-label", byId("panels").dataset["mapLabel"] ?? "");
  map.addEventListener("click", ({ offsetX, offsetY }) => {
    const row = Math.floor((offsetY / map.clientHeight) * shown.height);
    centreOn(row, Math.floor((offsetX / map.clientWidth) * shown.width));
    draw();
  });
  return map;
}

/** @param {Panel} panel */
function drawMap(panel) {
  const pen = /** @type {CanvasRenderingContext2D} */ (panel.map.getContext("2d"));
  const style = getComputedStyle(panel.map);
  const [rows, columns] = [Math.min(shown.height, MAP_SIDE), Math.min(shown.width, MAP_SIDE)];
  /** @type {Map<string, Path2D>} */
  const areas = new Map();
  for (let y = 0; y < rows; y++) {
    const rowStart = Math.floor((y * shown.height) / rows) * shown.width;
    for (let x = 0; x < columns; x++) {
      const { tone } = appearance(panel, rowStart + Math.floor((x * shown.width) / columns));
      const area = areas.get(tone) ?? new Path2D();
      area.rect((x * MAP_SIDE) / columns, (y * MAP_SIDE) / rows, MAP_SIDE / columns, MAP_SIDE / rows);
      areas.set(tone, area);
    }
  }
  pen.clearRect(0, 0, MAP_SIDE, MAP_SIDE);
  for (const [tone, area] of areas) {
    pen.fillStyle = style.getPropertyValue(`--${tone}`);
    pen.fill(area);
  }
  const [down, across] = [MAP_SIDE / shown.height, MAP_SIDE / shown.width];
  pen.strokeStyle = style.getPropertyValue("--ink");
  pen.lineWidth = 2;
  pen.strokeRect(view.left * across, view.top * down, view.width * across, view.height * down);
}

/** @param {Panel} panel */
function drawTable(panel) {
  /** @type {(index: number, scope: string) => HTMLElement} */
  const heading = (index, scope) => Object.assign(withText("th", String(index + 1)), { scope });
  const columns = Array.from({ length: view.width }, (_, index) => view.left + index);
  panel.table.replaceChildren(withText("caption", panel.title));
  const body = panel.table.createTBody();
  body.insertRow().append(withText("th", ""), ...columns.map((column) => heading(column, "col")));
  for (let row = view.top; row < view.top + view.height; row++) {
    const cells = columns.map((column) => {
      const { text, tone, now } = appearance(panel, row * shown.width + column);
      return Object.assign(withText("td", text), { className: now ? `${tone} now` : tone });
    });
    body.insertRow().append(heading(row, "row"), ...cells);
  }
}

function draw() {
  slider.value = String(step);
  byId("counter").textContent = `${step} / ${shown.lastStep}`;
  // The page opens on the last step, whose events end the list below.
  const events = shown.events.filter(([at]) => at === step && at < shown.lastStep);
  byId("event").textContent = events.map(([, text]) => text).join(" ");
  for (const button of byId("events").querySelectorAll("button")) {
    button.setAttribute("aria-current", String(button.value === String(step)));
  }
  for (const panel of panels) {
    drawTable(panel);
    if (!panel.map.hidden) drawMap(panel);
  }
}

/** @type {(row: number, column: number) => void} */
function centreOn(row, column) {
  view.top = clamp(row - (view.height >> 1), shown.height - view.height);
  view.left = clamp(column - (view.width >> 1), shown.width - view.width);
}

/** Keeps in view the cell that this step highlights, such as the head of the route. */
function follow() {
  for (const { looks, lookOf, stepOf } of panels) {
    const cell = stepOf.findIndex((at, index) => at === step && looks[lookOf[index] ?? 0]?.tone === "highlight");
    if (cell < 0) continue;
    const [row, column] = [Math.floor(cell / shown.width), cell % shown.width];
    const [down, across] = [row - view.top, column - view.left];
    if (down < 0 || down >= view.height || across < 0 || across >= view.width) centreOn(row, column);
    return;
  }
}

/** @param {number} wanted */
function show(wanted) {
  step = clamp(wanted, shown.lastStep);
  follow();
  draw();
}

function pause() {
  clearInterval(player);
  player = 0;
  byId("play").textContent = byId("play").dataset["play"] ?? "";
}

function play() {
  const frame = Math.max(SHORTEST_FRAME, Math.min(PLAY_MILLISECONDS / shown.lastStep, LONGEST_FRAME));
  const stride = Math.max(1, Math.round((shown.lastStep * frame) / PLAY_MILLISECONDS));
  if (step === shown.lastStep) show(0);
  byId("play").textContent = byId("play").dataset["pause"] ?? "";
  player = setInterval(() => {
    show(step + stride);
    if (step === shown.lastStep) pause();
  }, frame);
}

/** @param {number} wanted */
function goTo(wanted) {
  pause();
  show(wanted);
}

/** @type {(down: number, across: number) => void} */
function pan(down, across) {
  const [halfHeight, halfWidth] = [view.height >> 1, view.width >> 1];
  centreOn(view.top + halfHeight * (1 + down), view.left + halfWidth * (1 + across));
  draw();
}

/** @param {number} index */
function showCase(index) {
  chooser.selectedIndex = clamp(index, cases.length - 1);
  shown = /** @type {Case} */ (cases[chooser.selectedIndex]);
  const [top, left, height, width] = shown.view;
  view = { top, left, height, width };
  panels = shown.panels.map(unpack);
  const boxes = panels.map(({ table, map }) => {
    const box = document.createElement("div");
    box.append(table, map);
    return box;
  });
  const events = shown.events.slice(0, MOST_LISTED_EVENTS).map(([at, text]) => {
    const button = Object.assign(withText("button", `${at}: ${text}`), { value: at });
    button.addEventListener("click", () => goTo(at));
    const item = document.createElement("li");
    item.append(button);
    return item;
  });
  byId("panels").replaceChildren(...boxes);
  byId("events").replaceChildren(...events);
  // The events tell their own part of the story.
  const summary = shown.summary.filter((sentence) => shown.events.every(([, text]) => text !== sentence));
  byId("summary").replaceChildren(...summary.map((sentence) => withText("p", sentence)));
  byId("title").textContent = shown.title;
  byId("legend").textContent = shown.legend;
  slider.max = String(shown.lastStep);
  goTo(shown.lastStep);
}

/**
 * By the key's place, not its letter, so that they also work while typing Korean.
 * @type {Record<string, (stride: number) => void>}
 */
const KEYS = {
  Space: () => (player ? pause() : play()),
  ArrowLeft: (stride) => goTo(step - stride),
  ArrowRight: (stride) => goTo(step + stride),
  Home: () => goTo(0),
  End: () => goTo(shown.lastStep),
  KeyP: () => goTo(shown.events.filter(([at]) => at < step).pop()?.[0] ?? 0),
  KeyN: () => goTo(shown.events.find(([at]) => at > step)?.[0] ?? shown.lastStep),
  KeyW: (stride) => pan(-stride, 0),
  KeyA: (stride) => pan(0, -stride),
  KeyS: (stride) => pan(stride, 0),
  KeyD: (stride) => pan(0, stride),
  BracketLeft: () => showCase(chooser.selectedIndex - 1),
  BracketRight: () => showCase(chooser.selectedIndex + 1),
};

document.addEventListener("keydown", (event) => {
  const action = KEYS[event.code];
  if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
  // On a control, Space keeps its own meaning.
  if (event.code === "Space" && document.activeElement !== document.body) return;
  event.preventDefault();
  action(event.shiftKey ? 10 : 1);
});
for (const button of document.querySelectorAll("button")) {
  button.addEventListener("click", () => KEYS[button.value]?.(1));
}
slider.addEventListener("input", () => goTo(slider.valueAsNumber));
chooser.addEventListener("change", () => showCase(chooser.selectedIndex));
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", draw);

byId("player").hidden = false;
showCase(0);
