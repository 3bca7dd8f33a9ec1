// Changes a live tree to match new HTML, keeping every node that it can. That is what keeps the
// focus, the caret, a phone's keyboard and any open fold across an update.

/** Nodes with the same identity stand for the same thing before and after. */
export function identity(node) {
  if (node.nodeType !== Node.ELEMENT_NODE) return node.nodeName;
  const get = (name) => node.getAttribute(name); // much quicker than `dataset` and `classList`
  const [key, action] = [get("data-key"), get("data-do")];
  if (key !== null) return `${node.nodeName}|${key}`;
  const what = get("name") ?? (action ? node.value : get("class")?.split(" ", 1)[0]);
  return `${node.nodeName}|${action}|${what ?? ""}`;
}

function copyAttributes(live, fresh) {
  for (const name of live.getAttributeNames()) {
    if (name !== "open" && !fresh.hasAttribute(name)) live.removeAttribute(name);
  }
  for (const name of fresh.getAttributeNames()) {
    const value = fresh.getAttribute(name);
    if (live.getAttribute(name) !== value) live.setAttribute(name, value);
  }
}

function update(live, fresh) {
  if (live.isEqualNode(fresh)) return;
  if (live.nodeType === Node.ELEMENT_NODE) {
    copyAttributes(live, fresh);
    morph(live, fresh);
  } else {
    live.data = fresh.data;
  }
}

/** Make the children of `live` match those of `fresh`. */
export function morph(live, fresh) {
  let next = live.firstChild;
  for (const child of [...fresh.childNodes]) {
    const wanted = identity(child);
    let match = next;
    while (match && identity(match) !== wanted) match = match.nextSibling;
    if (!match) {
      live.insertBefore(child, next);
      continue;
    }
    while (next !== match) {
      next = next.nextSibling;
      next.previousSibling.remove();
    }
    update(match, child);
    next = match.nextSibling;
  }
  while (next) {
    const stale = next;
    next = next.nextSibling;
    stale.remove();
  }
}
