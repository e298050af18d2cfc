// Makes an element like its fresh copy by changing only what differs, so that focus, scrolling and typing survive.

/** An open dialog, and a form that a person has begun on, are theirs until they are done. */
const IN_USE = "dialog[open], form[data-begun]";

export function morph(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  if (old.nodeType !== Node.ELEMENT_NODE) {
    old.nodeValue = fresh.nodeValue;
  } else if (!old.matches(IN_USE)) {
    copyAttributes(old, fresh);
    copyChildren(old, fresh);
  }
}

function copyAttributes(old, fresh) {
  if (old.tagName === "DETAILS") fresh.open = old.open;
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
}

/** Children are paired by id, or else in order. Moving one would take its focus away, so what is gone goes first. */
function copyChildren(old, fresh) {
  const spare = new Map();
  for (const child of old.childNodes) {
    if (!spare.has(identity(child))) spare.set(identity(child), []);
    spare.get(identity(child)).push(child);
  }
  const pairs = Array.from(fresh.childNodes, (child) => [spare.get(identity(child))?.shift(), child]);
  for (const gone of [...spare.values()].flat()) {
    if (!gone.matches?.("dialog[open]")) gone.remove();
  }
  const anchors = new Set(pairs.map(([kept]) => kept).filter(holdsAttention));
  let next = old.firstChild;
  for (const [kept, child] of pairs) {
    if (kept) morph(kept, child);
    if (kept && (kept === next || anchors.has(kept))) next = kept.nextSibling;
    else old.insertBefore(kept ?? child, next);
  }
}

function holdsAttention(node) {
  return node?.contains(document.activeElement) || node?.matches?.(IN_USE) || node?.querySelector?.(IN_USE);
}

function identity(node) {
  return `${node.nodeName}#${node.getAttribute?.("id") ?? ""}`;
}
