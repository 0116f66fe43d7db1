// A page's labelled tree, beside the properties of the chosen node.

const OPEN_ROWS = 400;
const FOLDED_KINDS = new Set(["Record", "Menu", "Navigation", "DataTable"]);

/** Nodes from the rows that `entries.tree_rows` wrote. */
function treeNodes(rows, lines) {
  const path = [{ children: [] }];
  let number = 0;
  for (const row of rows) {
    const [kind, depth = 0, step = 0, words, role, target, name, concepts = [], fields = []] = row;
    const text = typeof words === "number" ? lines[words - 1][1] : words;
    number += step;
    const node = { kind, number, text, role, target, name, concepts, fields, children: [] };
    path[depth].children.push(node);
    path[depth + 1] = node;
  }
  return path[0].children;
}

async function pageTree(page, content) {
  const roots = treeNodes(await partOf(page, "trees"), content.lines);
  const panel = h("aside.inspector", { "aria-live": "polite", "aria-label": "Chosen node" });
  panel.append(h("p.quiet", "Choose a node to see its properties."));
  let opened = roots.length;
  const tree = new TreeView(roots, {
    label: "Page tree",
    draw: nodeLine,
    choose: (node) => panel.replaceChildren(nodeProperties(page, node)),
    startsOpen: (node) =>
      !FOLDED_KINDS.has(node.kind) &&
      node.role !== "footer" &&
      (opened += node.children.length) < OPEN_ROWS,
  });
  return h("div.split", tree.element, panel);
}

const fieldOf = (node, wanted) => node.fields.find(([name]) => name === wanted)?.[1];

function nodeLine(node) {
  const words = node.text || node.name || fieldOf(node, "headline") || "";
  const [concept] = node.concepts;
  return [
    concept ? badge(concept, "accent") : node.kind !== "Text" && badge(node.kind),
    node.role && h("span.role", node.role),
    said("span.words", words.slice(0, 300)),
    node.children.length > 0 && h("span.size", figure(node.children.length)),
  ];
}

function nodeProperties(page, node) {
  const entries = [
    ["IRI", address(`${page.url}#n${node.number}`)],
    ["Kind", node.kind],
    ["Concepts", node.concepts.join(", ")],
    ["Role", node.role],
    ["Name", node.name],
    ["Text", node.text],
    ["Target", node.target && linkTo(node.target, readable(node.target))],
    ...node.fields.map(([name, value]) => [capital(spaced(name)), value]),
  ];
  return h("div", pairs(entries.filter(([, value]) => value)));
}
