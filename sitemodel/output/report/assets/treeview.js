// A tree that draws only its open branches, with the keys of the ARIA tree pattern.

const BRANCH_PORTION = 200;

/** Items have `children`. Options: label, draw(item), choose(item), startsOpen(item, depth). */
class TreeView {
  #options;
  #rows = new Map();
  #items = new WeakMap();
  #current;

  constructor(roots, options) {
    this.#options = options;
    this.element = h("ul.tree", {
      role: "tree",
      "aria-label": options.label,
      click: (event) => this.#click(event),
      keydown: (event) => this.#key(event),
    });
    this.#fill(this.element, roots, 0, 0);
    if (roots.length) this.#makeCurrent(this.element.firstChild);
  }

  /** Open the branches down to the last item of `path`, and select it. */
  reveal(path) {
    let group = this.element;
    for (const item of path) {
      if (!this.#rows.has(item)) this.#jumpTo(group, item);
      this.#toggle(this.#rows.get(item), true);
      group = this.#rows.get(item).lastChild;
    }
    const row = this.#rows.get(path.at(-1));
    this.#select(row);
    row?.firstChild.scrollIntoView({ block: "nearest" });
  }

  #fill(group, items, from, depth, to = items.length) {
    const end = Math.min(from + BRANCH_PORTION, to);
    const rows = items.slice(from, end).map((item) => this.#row(item, depth));
    if (end < to) rows.push(this.#gap(items, end, to, depth));
    group.append(...rows);
  }

  #row(item, depth) {
    const line = h("div.line", { "--depth": depth }, h("span.twist"), this.#options.draw(item));
    const row = h("li", { role: "treeitem", tabindex: -1 }, line);
    this.#rows.set(item, row);
    this.#items.set(row, { item, depth });
    if (item.children.length) {
      row.ariaExpanded = "false";
      this.#toggle(row, this.#options.startsOpen(item, depth));
    }
    return row;
  }

  /** A row that stands for the items from `from` to `to`, until it is chosen. */
  #gap(items, from, to, depth) {
    const line = h(
      "div.line.gap",
      { "--depth": depth },
      h("span.twist"),
      `${figure(to - from)} more…`,
    );
    const row = h("li", { role: "treeitem", tabindex: -1 }, line);
    this.#items.set(row, { items, from, to, depth });
    return row;
  }

  #openGap(row, start) {
    const { items, from, to, depth } = this.#items.get(row);
    start ??= from;
    const rows = document.createDocumentFragment();
    if (start > from) rows.append(this.#gap(items, from, start, depth));
    this.#fill(rows, items, start, depth, to);
    row.replaceWith(rows);
    return this.#rows.get(items[start]);
  }

  #jumpTo(group, item) {
    for (const row of group.children) {
      const { items, from, to } = this.#items.get(row);
      const at = items ? items.indexOf(item) : -1;
      if (at >= from && at < to) return void this.#openGap(row, at);
    }
  }

  #toggle(row, open) {
    if (!row.ariaExpanded) return;
    row.ariaExpanded = String(Boolean(open));
    if (open && row.children.length === 1) {
      const { item, depth } = this.#items.get(row);
      row.append(h("ul", { role: "group" }));
      this.#fill(row.lastChild, item.children, 0, depth + 1);
    }
  }

  #makeCurrent(row) {
    if (this.#current) this.#current.tabIndex = -1;
    this.#current = row;
    row.tabIndex = 0;
  }

  #focus(row) {
    if (!row) return;
    this.#makeCurrent(row);
    row.focus({ preventScroll: true });
    row.firstChild.scrollIntoView({ block: "nearest" });
  }

  #select(row) {
    this.element.querySelector("[aria-selected]")?.removeAttribute("aria-selected");
    if (!row) return;
    row.ariaSelected = "true";
    this.#makeCurrent(row);
  }

  #choose(row) {
    const { item } = this.#items.get(row);
    if (!item) return this.#focus(this.#openGap(row));
    this.#select(row);
    this.#options.choose(item);
  }

  #click(event) {
    const row = event.target.closest(".line")?.parentNode;
    if (!row) return;
    this.#focus(row);
    if (event.target.matches(".twist") && row.ariaExpanded) this.#toggle(row, !isOpen(row));
    else this.#choose(row);
  }

  #key(event) {
    const row = event.target;
    if (!this.#items.has(row) || event.altKey || event.ctrlKey || event.metaKey) return;
    const act = {
      ArrowDown: () => this.#focus(rowBelow(row)),
      ArrowUp: () => this.#focus(lastShown(row.previousSibling) ?? parentRow(row)),
      ArrowRight: () => (isOpen(row) ? this.#focus(rowBelow(row)) : this.#toggle(row, true)),
      ArrowLeft: () => (isOpen(row) ? this.#toggle(row, false) : this.#focus(parentRow(row))),
      Home: () => this.#focus(this.element.firstChild),
      End: () => this.#focus(lastShown(this.element.lastChild)),
      Enter: () => this.#choose(row),
      " ": () => this.#choose(row),
    }[event.key];
    if (!act) return;
    event.preventDefault();
    act();
  }
}

const isOpen = (row) => row.ariaExpanded === "true";
const parentRow = (row) => row.parentNode.closest("[role=treeitem]");

function rowBelow(row) {
  if (isOpen(row)) return row.lastChild.firstChild;
  while (row && !row.nextSibling) row = parentRow(row);
  return row?.nextSibling;
}

function lastShown(row) {
  while (row && isOpen(row)) row = row.lastChild.lastChild;
  return row;
}
