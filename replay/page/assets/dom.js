// Making elements. A string becomes a text node, so nothing from a log is ever read as markup.

export const byId = (id) => document.getElementById(id);

export const html = (name, attributes, ...children) =>
  furnished(document.createElement(name), attributes, children);

export const svg = (name, attributes, ...children) =>
  furnished(document.createElementNS("http://www.w3.org/2000/svg", name), attributes, children);

function furnished(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  return fill(element, ...children);
}

/** Replace an element's children. Lists are flattened, and what is empty or false is left out. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return element;
}

/** The one door for markup: a drawing that Python made, with its text already escaped. */
export function draw(element, drawing) {
  element.innerHTML = drawing;
  return element;
}

export const spoken = (name) => name.replace(/[-_]/g, " ");

export const isTyping = (event) =>
  event.target.matches("textarea, select, input:not([type=range], [type=checkbox])");

/** The index of the last number in a sorted list that is at most `limit`, or -1. */
export function lastUpTo(sorted, limit) {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted[middle] <= limit) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}
