// Finds the pages that hold every word of a query, whatever their case and accents.

const MAX_TERMS = 12;
const SNIPPET_BEFORE = 70;
const SNIPPET_LENGTH = 240;
const RESULT_PORTION = 30;
// Latin accents, and the vowel points that Hebrew and Arabic text may or may not carry.
const ACCENT = "[\\u0300-\\u036f\\u0591-\\u05c7\\u064b-\\u065f]";
const ACCENTS = new RegExp(ACCENT, "g");

let textsLoaded;

/** Gives each page its `texts`: title, own content, and what it says of other pages. */
function loadTexts() {
  return (textsLoaded ??= (async () => {
    for (const [batch, pages] of groupBy(model.pages, (page) => page.batch)) {
      const element = document.getElementById(`readings-${batch}`);
      const readings = element ? await unpack(element) : [];
      for (const page of pages) page.texts = textsOf(page, readings[page.place] ?? {});
    }
  })());
}

function textsOf(
  page,
  { article, headlines = [], lines = [], tables = [], facts = [], instances = [] },
) {
  const own = [
    article?.standfirst,
    lines.map(([style, text]) => (style === "table" ? "" : text)),
    article?.authors,
    tables.map(({ caption, cells }) => [caption, cells.map(([text]) => text)]),
    facts.map(({ name, value }) => `${name}: ${value}`),
    instances.map(({ name, fields }) => [name, fields.map(([, value]) => value)]),
  ];
  const others = [headlines.map(({ title, summary }) => [title, summary]), readable(page.url)];
  return [[page.name], own, others].map((parts) =>
    parts.flat(Infinity).filter(Boolean).join(" ").normalize("NFD"),
  );
}

/** The source of a pattern for each word or "quoted phrase". */
function termsOf(query) {
  const plain = query.normalize("NFD").replace(ACCENTS, "");
  const terms = [...plain.matchAll(/"([^"]*\S[^"]*)"|[^\s"]+/g)].map(
    ([all, phrase]) => phrase ?? all,
  );
  const letter = (character) => {
    if (/['’]/.test(character)) return "['’]";
    return character === " "
      ? "\\s+"
      : `${character.replace(/[\\^$.*+?()[\]{}|]/, "\\$&")}${ACCENT}*`;
  };
  return terms
    .slice(0, MAX_TERMS)
    .map((term) => [...term.trim().replace(/\s+/g, " ")].map(letter).join(""));
}

function score(page, patterns) {
  let total = 0;
  for (const pattern of patterns) {
    const at = page.texts.findIndex((text) => pattern.test(text));
    if (at < 0) return 0;
    total += [8, 3, 1][at];
  }
  return total;
}

function marked(text, anyTerm) {
  const pieces = text.split(anyTerm).map((piece) => piece.normalize());
  return pieces.map((piece, at) => (at % 2 ? h("mark", piece) : piece));
}

function snippet(page, anyTerm) {
  const [, own, others] = page.texts;
  const text = anyTerm.test(own) || !anyTerm.test(others) ? own : others;
  const found = Math.max(0, text.search(anyTerm));
  let start = Math.max(0, found - SNIPPET_BEFORE);
  if (start) start += text.slice(start, found).indexOf(" ") + 1;
  const end = start + SNIPPET_LENGTH;
  return `${start ? "… " : ""}${text.slice(start, end)}${end < text.length ? " …" : ""}`;
}

async function searchView(query = "") {
  const terms = termsOf(query);
  if (!terms.length) return [h("h1", "Search"), details("Type words, or a “phrase” in quotes.")];
  await loadTexts();
  const patterns = terms.map((term) => new RegExp(term, "i"));
  const anyTerm = new RegExp(`(${terms.join("|")})`, "i");
  const scored = model.pages
    .map((page) => [score(page, patterns), page])
    .filter(([points]) => points);
  scored.sort(([a], [b]) => b - a);
  const draw = ([, page]) =>
    h(
      "li",
      said("p.headline", linkTo(page.url, marked(page.texts[0], anyTerm))),
      said("p.summary", marked(snippet(page, anyTerm), anyTerm)),
      details(
        page.published && stated(page.published, false),
        page.above?.name,
        address(shortAddress(page.url)),
      ),
    );
  return [
    h("h1", "Search"),
    h("p.details", { role: "status" }, count(scored.length, "page")),
    portions(h("ul.rows.results"), scored, draw, RESULT_PORTION),
  ];
}
