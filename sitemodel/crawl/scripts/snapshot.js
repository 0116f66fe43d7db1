// The HTML of what a reader sees, or null if it is longer than `limit`.
// Web components are flattened: a shadow tree replaces its host's children, which fill its slots.
(limit) => {
  // In a document with no window, a copy runs no constructor and loads nothing.
  const copy = document.implementation.createHTMLDocument();
  const root = copy.importNode(document.documentElement);
  const pending = [[document.documentElement, root]];
  for (const [source, target] of pending) {
    const assigned = source instanceof HTMLSlotElement ? source.assignedNodes() : [];
    for (const child of assigned.length ? assigned : (source.shadowRoot ?? source).childNodes) {
      if (child.localName === "noscript") continue;
      pending.push([child, target.appendChild(copy.importNode(child))]);
    }
  }
  // A router may have changed the address against which links are resolved.
  const base = root.querySelector("base[href]") ?? copy.createElement("base");
  base.setAttribute("href", document.baseURI);
  root.querySelector("head")?.prepend(base);
  const html = `<!doctype html>${root.outerHTML}`;
  return html.length > limit ? null : html;
}
