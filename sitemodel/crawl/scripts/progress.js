// How far a page has come: whether it is parsed, its characters of text, and its elements.
() => {
  let characters = document.body?.innerText.length ?? 0;
  let elements = 0;
  const roots = [document];
  for (const root of roots) {
    for (const element of root.querySelectorAll("*")) {
      elements++;
      if (!element.shadowRoot) continue;
      roots.push(element.shadowRoot);
      for (const child of element.shadowRoot.children) {
        if (child.localName !== "style") characters += child.innerText?.length ?? 0;
      }
    }
  }
  return [document.readyState !== "loading", characters, elements];
}
