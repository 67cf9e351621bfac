// Steps through the page's figures. It draws nothing: each figure is an SVG that Phistep made.
const byId = (id) => document.getElementById(id);
const stage = document.querySelector("main");
const slider = document.querySelector("input");
const counter = document.querySelector("output");
const list = byId("list");
const isSlides = document.body.classList.contains("slides");
let figures = [];
let current = -1;

function make(parent, tag, properties) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

// ---- The drawings, in the format that reel.h describes ----

const lines = [];
const KEPT_EVERY = 32; // figures; the others are made from the nearest one before

function applyEdits(previous, items) {
  const text = [];
  for (let i = 0; i < items.length; i++) {
    if (typeof items[i] === "string") items[i] = lines.push(items[i]) - 1;
    if (items[i] >= 0) text.push(items[i]);
    else for (let count = -items[i], from = items[++i]; count > 0; count--) text.push(previous[from++]);
  }
  return text;
}

// In a tag, X and Y give a coordinate as its distance from the one before.
function getSvg(index) {
  const start = index - (index % KEPT_EVERY);
  const at = { X: 0, Y: 0 };
  const place = (_, axis, offset) => (at[axis] += Math.round(offset * 100)) / 100;
  return figures
    .slice(start + 1, index + 1)
    .reduce((text, figure) => applyEdits(text, figure.svg), figures[start].text)
    .map((number) => lines[number].replace(/<[^>]*>/g, (tag) => tag.replace(/([XY])(-?[\d.]+)/g, place)))
    .join("");
}

// ---- The camera: the point of the picture in the middle of the stage, and the zoom ----

const READABLE = 0.8;
const camera = { x: 0, y: 0, zoom: 0, isUsers: false };
let picture = { width: 1, height: 1 };

const clamp = (value, low, high) => Math.max(low, Math.min(high, value));
const fitZoom = () => Math.min(stage.clientWidth / picture.width, stage.clientHeight / picture.height);

// With `isLoose`, the picture may be a little off the middle, so that a block can hold still.
function look(isLoose = true) {
  const width = stage.clientWidth / camera.zoom;
  const height = stage.clientHeight / camera.zoom;
  const confine = (middle, view, size) => {
    if (!isLoose && size <= view) return size / 2;
    const slack = isLoose && view < size ? view / 6 : 0;
    return clamp(middle, Math.min(view / 2, size - view / 2) - slack, Math.max(view / 2, size - view / 2) + slack);
  };
  camera.x = confine(camera.x, width, picture.width);
  camera.y = confine(camera.y, height, picture.height);
  const box = [camera.x - width / 2, camera.y - height / 2, width, height];
  stage.firstElementChild.setAttribute("viewBox", box.join(" "));
}

function fit() {
  const zoom = isSlides ? fitZoom() : Math.min(fitZoom(), 1.4);
  Object.assign(camera, { x: picture.width / 2, y: picture.height / 2, zoom });
}

// It moves only where the area is out of view. What is too long shows its start.
function reveal([x, y, width, height]) {
  const move = (middle, view, start, length) => {
    if (length > view) return start + view / 2 - 4;
    return Math.abs(start + length / 2 - middle) <= (view - length) / 2 ? middle : start + length / 2;
  };
  camera.x = move(camera.x, stage.clientWidth / camera.zoom, x, width);
  camera.y = move(camera.y, stage.clientHeight / camera.zoom, y, height);
}

function aim() {
  const { focus } = figures[current];
  const was = { ...camera };
  const isSettled = camera.zoom <= fitZoom() && camera.zoom >= Math.min(fitZoom(), 1.4) / 1.25;
  if (isSlides || (!camera.isUsers && !isSettled && fitZoom() >= READABLE)) fit();
  else if (!camera.isUsers && fitZoom() < READABLE) {
    camera.zoom = clamp(stage.clientWidth / picture.width, READABLE, 1);
  }
  if (focus) {
    const holdsAll = focus[2] * camera.zoom <= Math.max(stage.clientWidth, focus[6]) &&
      focus[3] * camera.zoom <= stage.clientHeight;
    reveal(holdsAll ? focus : focus.slice(4));
  }
  look(camera.x === was.x && camera.y === was.y && camera.zoom === was.zoom);
}

// About a point of the window, or the middle of the stage.
function zoomBy(factor, point) {
  const box = stage.getBoundingClientRect();
  const zoom = clamp(camera.zoom * factor, Math.min(fitZoom(), 0.5), 5);
  const shift = point ? 1 / camera.zoom - 1 / zoom : 0;
  camera.x += shift && (point.x - box.x - box.width / 2) * shift;
  camera.y += shift && (point.y - box.y - box.height / 2) * shift;
  Object.assign(camera, { zoom, isUsers: true });
  look();
}

function pan(dx, dy) {
  camera.x += dx / camera.zoom;
  camera.y += dy / camera.zoom;
  look();
}

function showWhole() {
  fit();
  camera.isUsers = camera.zoom < READABLE;
  look();
}

// One pointer drags. Two pinch, and drag the point between them.
function followPointers() {
  const pointers = new Map();
  stage.onpointerdown = (event) => {
    stage.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, { x: event.x, y: event.y });
  };
  stage.onpointerup = stage.onpointercancel = (event) => pointers.delete(event.pointerId);
  stage.onpointermove = ({ pointerId, x, y }) => {
    const was = pointers.get(pointerId);
    if (!was) return;
    const other = [...pointers.values()].find((pointer) => pointer !== was);
    pointers.set(pointerId, { x, y });
    if (!other) return pan(was.x - x, was.y - y);
    const factor = (Math.hypot(x - other.x, y - other.y) || 1) / (Math.hypot(was.x - other.x, was.y - other.y) || 1);
    zoomBy(factor, { x: (was.x + other.x) / 2, y: (was.y + other.y) / 2 });
    pan((was.x - x) / 2, (was.y - y) / 2);
  };
  stage.addEventListener("wheel", (event) => {
    const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 20;
    event.preventDefault();
    if (event.ctrlKey) zoomBy(Math.exp(clamp(-event.deltaY * unit, -25, 25) / 100), event);
    else pan(event.deltaX * unit, event.deltaY * unit);
  }, { passive: false });
}

// ---- The words and the list ----

function showTable(parent, { title, rows, chosen }) {
  const table = make(parent, "table");
  make(table, "caption", { textContent: title });
  rows.forEach((cells, index) => {
    const row = make(table, "tr", { className: index > 0 && index === chosen ? "chosen" : "" });
    for (const textContent of cells) make(row, index > 0 ? "td" : "th", { textContent });
  });
}

function showWords(figure) {
  const words = byId("words");
  document.querySelector("h1").textContent = figure.title;
  document.querySelector("header p").textContent = figure.subtitle;
  words.replaceChildren();
  for (const [className, textContent, colour] of figure.words) {
    make(words, "p", { className, textContent }).style.color = colour ?? "";
  }
  if (figure.table) showTable(words, figure.table);
  words.scrollTop = 0;
}

// The sheets of one slide, and steps of other functions, may share a number.
function makeList() {
  const seen = new Map();
  figures.forEach((figure, index) => {
    const count = (seen.get(figure.id) ?? 0) + 1;
    const isMoment = figure.id.startsWith("moment");
    const title = figure.title.replace(figures.at(-1).title.split(": ")[0] + ": ", "");
    seen.set(figure.id, count);
    if (figure.pass && figure.pass !== figures[index - 1]?.pass) make(list, "h2", { textContent: figure.pass });
    figure.link = make(list, "a", {
      href: `#${figure.id}${count > 1 ? `-${count}` : ""}`,
      textContent: (isMoment && figure.words[0]?.[1]) || title,
      className: figure.words.some(([kind]) => kind === "note") ? "noted" : "",
    });
    figure.link.dataset.number = figure.id.split("-")[1] ?? "";
  });
}

function showList(shown) {
  list.hidden = !shown;
  byId("toggle").setAttribute("aria-expanded", shown);
  figures[current]?.link.scrollIntoView({ block: "center" });
}

function show(wanted) {
  const index = clamp(wanted, 0, figures.length - 1);
  const figure = figures[index];
  const last = figures.length - (figures.at(-1).id === "result" ? 2 : 1);
  const [dx, dy] = figures[Math.max(index, current)].shift ?? [0, 0];
  if (index === current) return;
  if (Math.abs(index - current) === 1) {
    camera.x += dx * (index - current);
    camera.y += dy * (index - current);
  }
  figures[current]?.link.removeAttribute("aria-current");
  current = index;
  stage.innerHTML = getSvg(index);
  const { width, height } = stage.querySelector("svg").viewBox.baseVal;
  picture = { width, height };
  showWords(figure);
  aim();
  figure.link.setAttribute("aria-current", "step");
  figure.link.scrollIntoView({ block: "nearest" });
  slider.valueAsNumber = index;
  byId("back").toggleAttribute("disabled", index === 0);
  byId("forward").toggleAttribute("disabled", index === figures.length - 1);
  counter.value = figure.id === "result" ? counter.dataset.result : `${index} / ${last}`;
}

// Browsers limit how often the address may change, so that waits until stepping rests.
let addressTimer;
function go(wanted) {
  show(wanted);
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.replaceState(null, "", figures[current].link.hash), 200);
}

function followAddress() {
  clearTimeout(addressTimer);
  show(figures.findIndex(({ link }) => link.hash === location.hash));
}

function onKey(event) {
  const action = {
    ArrowLeft: () => go(current - 1),
    ArrowRight: () => go(current + 1),
    PageUp: () => go(current - 1),
    PageDown: () => go(current + 1),
    Home: () => go(0),
    End: () => go(figures.length),
    ArrowUp: () => pan(0, -80),
    ArrowDown: () => pan(0, 80),
    "+": () => zoomBy(1.25),
    "=": () => zoomBy(1.25),
    "-": () => zoomBy(0.8),
    0: showWhole,
  }[event.key];
  if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  action();
}

function start(data) {
  const isNarrow = () => innerWidth < 1100;
  figures = data;
  figures.reduce((previous, figure, index) => {
    const text = applyEdits(previous, figure.svg);
    if (index % KEPT_EVERY === 0) figure.text = text;
    return text;
  }, []);
  slider.max = String(figures.length - 1);
  makeList();
  showList(!isSlides && !isNarrow());
  followAddress();
  followPointers();
  addEventListener("hashchange", followAddress);
  document.addEventListener("keydown", onKey);
  new ResizeObserver(aim).observe(stage);
  slider.oninput = () => go(slider.valueAsNumber);
  list.onclick = ({ target }) => {
    const index = figures.findIndex(({ link }) => link === target);
    if (index < 0) return;
    show(index);
    if (isNarrow()) showList(false);
  };
  byId("toggle").onclick = () => showList(list.hidden);
  byId("back").onclick = () => go(current - 1);
  byId("forward").onclick = () => go(current + 1);
  byId("smaller").onclick = () => zoomBy(0.8);
  byId("larger").onclick = () => zoomBy(1.25);
  byId("fit").onclick = showWhole;
}

// A large page has its data as one string: gzip in base 64.
const data = JSON.parse(byId("data").textContent);
if (typeof data === "string") {
  const packed = new Blob([Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0))]);
  // @ts-ignore: TypeScript 4 does not know DecompressionStream.
  new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).json().then(start);
} else {
  start(data);
}
