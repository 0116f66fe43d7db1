// Unpacks the data. Only the index is read at the start.

const KEPT_BATCHES = 8;

const model = { sites: [], pages: [], roots: [], byUrl: new Map(), listings: new Set() };
const unpacked = new Map();

async function unpack(element) {
  const text = atob(element.textContent);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  const stream = new Response(bytes).body.pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream).json();
}

const batchesOf = (stream) => [...document.querySelectorAll(`script.${stream}`)];
const batchNumber = (element) => Number(element.id.split("-")[1]);
const holds = (stream) => document.querySelector(`script.${stream}`) !== null;

/** A page's part of "readings" or "trees", if the report has that much detail. */
async function partOf(page, stream) {
  const id = `${stream}-${page.batch}`;
  const element = document.getElementById(id);
  if (!element) return undefined;
  if (!unpacked.has(id)) {
    if (unpacked.size >= KEPT_BATCHES) unpacked.delete(unpacked.keys().next().value);
    unpacked.set(id, unpack(element));
  }
  return (await unpacked.get(id))[page.place];
}

async function loadModel() {
  const elements = batchesOf("index");
  const batches = await Promise.all(elements.map(unpack));
  batches.forEach((entries, at) => {
    const batch = batchNumber(elements[at]);
    let place = 0;
    for (const entry of entries) {
      if (entry.is === "Page") addPage(Object.assign(entry, { batch, place: place++ }));
      else if (entry.is === "WebSite") model.sites.push({ ...entry, pages: [] });
      else if (entry.is === "Listing") model.listings.add(entry.url);
      else addRun(entry);
    }
  });
  model.pages.forEach(hang);
  for (const page of model.pages.toReversed()) if (page.above) page.above.size += page.size + 1;
}

function addRun(run) {
  const site = model.sites.findLast((each) => each.iri === run.used);
  if (site) site.run ??= run;
}

function addPage(page) {
  // Pages that were never stitched come without a site.
  if (!model.sites.length) model.sites.push({ pages: [] });
  const site = model.sites.at(-1);
  Object.assign(page, { site, children: [], size: 0, order: model.pages.length });
  page.name = page.title || shortAddress(page.url);
  site.pages.push(page);
  model.pages.push(page);
  model.byUrl.set(page.url, page);
}

/** Parents come before their children, so this cannot make a cycle. */
function hang(page) {
  const parent = model.byUrl.get(page.parent);
  if (parent && parent.order < page.order) page.above = parent;
  (page.above?.children ?? model.roots).push(page);
  for (const alias of page.alias ?? []) if (!model.byUrl.has(alias)) model.byUrl.set(alias, page);
}

function shortAddress(url) {
  const [, host, path] = /^\w+:\/\/([^/]*)(.*)$/.exec(url) ?? [url, url, ""];
  return readable(path.length > 1 ? path : host);
}

function ancestors(page) {
  const found = [];
  for (let above = page.above; above; above = above.above) found.push(above);
  return found.reverse();
}

/** A link within the report where it holds the page, else plain text. No link leaves it. */
function linkTo(url, text, tab) {
  const page = model.byUrl.get(url);
  if (!page) return said("span", { title: url && readable(url) }, text || readable(url));
  const href = tab ? route("page", page.url, tab) : route("page", page.url);
  return said("a", { href }, text || page.name);
}
