// Builds elements and words. Page text only ever becomes a text node.

const PORTION = 100;

/** An element such as h("p.quiet", { title }, "text", child). Empty children are left out. */
function h(name, ...parts) {
  const [tag, ...classes] = name.split(".");
  const element = /^(svg|path|circle|g|text|line|title)$/.test(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  if (classes.length) element.classList.add(...classes);
  for (const part of parts.flat(Infinity)) {
    if (typeof part === "string" || part instanceof Node) element.append(part);
    else if (part) setAttributes(element, part);
  }
  return element;
}

function setAttributes(element, attributes) {
  for (const [key, value] of Object.entries(attributes)) {
    if (value === undefined || value === null) continue;
    if (typeof value === "function") element.addEventListener(key, value);
    else if (key.startsWith("--")) element.style.setProperty(key, value);
    else element.setAttribute(key, value);
  }
}

/** An element for a page's own words, which run in their own direction. */
const said = (name, ...parts) => h(name, { dir: "auto" }, ...parts);

const numbers = new Intl.NumberFormat("en");
const figure = (number) => numbers.format(number);
const count = (number, noun, plural = `${noun}s`) =>
  `${figure(number)} ${number === 1 ? noun : plural}`;
const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
const localName = (iri) => iri.split(/[#/]/).pop();
const spaced = (name) => name.replace(/([a-z])([A-Z])/g, (_, a, b) => `${a} ${b.toLowerCase()}`);

const DAY = { day: "numeric", month: "short", year: "numeric" };
const CLOCK = { hour: "2-digit", minute: "2-digit" };
const days = new Intl.DateTimeFormat("en-GB", { ...DAY, timeZone: "UTC" });
const moments = new Intl.DateTimeFormat("en-GB", { ...DAY, ...CLOCK, timeZoneName: "short" });

/** A time that a page gave, on the page's own clock. Other words stay as they are. */
function stated(time, withClock = true) {
  const [, day, clock] = /^(\d{4}-\d\d-\d\d)(?:T(\d\d:\d\d)|$)/.exec(time) ?? [];
  if (!day || Number.isNaN(Date.parse(day))) return time;
  return days.format(new Date(day)) + (clock && withClock ? `, ${clock}` : "");
}

/** The time of a run, on the reader's clock. */
const moment = (time) => moments.format(new Date(time));

function readable(url) {
  try {
    return decodeURI(url).replace(/\p{C}/gu, encodeURIComponent);
  } catch {
    return url;
  }
}

const address = (url) => h("span.address", { dir: "ltr" }, readable(url));
const route = (...steps) => `#${steps.map(encodeURIComponent).join("/")}`;
const badge = (text, tone = "plain") => h(`span.badge.${tone}`, text);

/** Short details on one line. */
function details(...parts) {
  const shown = parts.flat().filter(Boolean);
  return shown.length
    ? h(
        "p.details",
        shown.map((part) => h("bdi", part)),
      )
    : null;
}

function section(title, note, ...content) {
  return h("section", h("h2.rubric", title, note && h("span.note", note)), ...content);
}

/** `list`, filled a portion at a time, so that a long one opens at once. */
function portions(list, items, draw, size = PORTION) {
  let shown = 0;
  const more = h("button.more", { type: "button", click: () => takeFocus(extend()) });
  function extend() {
    const drawn = items.slice(shown, shown + size).map(draw);
    list.append(...drawn);
    shown += drawn.length;
    more.textContent = `Show more (${figure(items.length - shown)} left)`;
    more.hidden = shown >= items.length;
    return drawn[0];
  }
  extend();
  return [list, more];
}

function takeFocus(element) {
  element.tabIndex = -1;
  element.focus({ preventScroll: true });
}

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}

/** Pairs of a name and a value. */
function pairs(entries) {
  const draw = ([name, value]) => h("div", said("dt", name), said("dd", value));
  return portions(h("dl.pairs"), entries, draw);
}
