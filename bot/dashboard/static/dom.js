// Building and updating the page. Text only ever goes in as text.

const SVG_TAGS = new Set(["svg", "path", "text", "line"]);

export const byId = (id) => document.getElementById(id);

export function make(tag, attributes = {}, ...children) {
  const element = SVG_TAGS.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

// Rewriting unchanged text would clear the reader's selection.
export function write(element, text) {
  if (element.textContent !== String(text)) element.textContent = text;
}

// Gives a container one child for each item. A child stays the same element for as long as its key is there,
// so that focus, clicks and transitions survive an update.
export function list(container, items, keyOf, create, update = () => {}) {
  const counts = new Map();
  const keys = items.map((item) => {
    const key = String(keyOf(item));
    counts.set(key, (counts.get(key) ?? 0) + 1);
    return `${counts.get(key)} ${key}`;
  });
  const focus = document.activeElement;
  const hadFocus = container.contains(focus);
  const wanted = new Set(keys);
  const kept = new Map();
  for (const child of [...container.children]) {
    if (wanted.has(child.itemKey)) kept.set(child.itemKey, child);
    else child.remove();
  }
  items.forEach((item, index) => {
    const child = kept.get(keys[index]) ?? Object.assign(create(item), { itemKey: keys[index] });
    if (container.children[index] !== child) container.insertBefore(child, container.children[index] ?? null);
    update(child, item);
  });
  // Moving an element takes the focus from it, and so does removing it.
  if (hadFocus && document.activeElement !== focus)
    (focus.isConnected ? focus : container).focus({ preventScroll: true });
}
