// Building the page. Strings only ever become text nodes, so nothing from a document can turn into markup.

export const $ = (id) => document.getElementById(id);

export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") made.addEventListener(name, value);
    else if (value != null) made.setAttribute(name, value);
  }
  made.append(...children.filter(Boolean));
  return made;
}

export function icon(outline) {
  const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  svg.setAttribute("viewBox", "0 0 16 16");
  svg.setAttribute("aria-hidden", "true");
  path.setAttribute("d", outline);
  svg.append(path);
  return svg;
}

/** Replace what is in `parent`. The keyboard's focus passes to the new element with the same `data-focus`. */
export function refill(parent, children) {
  const focused = parent.contains(document.activeElement) && document.activeElement.dataset.focus;
  parent.replaceChildren(...children);
  if (focused) (focusable(focused) ?? parent.closest("[tabindex]"))?.focus({ preventScroll: true });
}

export const focusable = (name) => document.querySelector(`[data-focus="${CSS.escape(name)}"]`);

export function fillList(list, lines) {
  list.replaceChildren(...lines.map((line) => element("li", {}, line)));
  list.hidden = !lines.length;
}

export const paragraphs = (lines) => lines.filter(Boolean).map((line) => element("p", {}, line));

/** The first cell of each row heads it. */
export function table(head, rows) {
  const line = ([name, ...cells]) => element("tr", {}, element("th", { scope: "row" }, name), ...cells.map((cell) => element("td", {}, cell)));
  const names = head.map((name) => element("th", { scope: "col" }, name));
  return element("table", {}, element("thead", {}, element("tr", {}, ...names)), element("tbody", {}, ...rows.map(line)));
}

/** Unlike `disabled`, this leaves the keyboard's focus where it is. */
export const enable = (button, enabled) => button.setAttribute("aria-disabled", !enabled);
export const isEnabled = (button) => button.getAttribute("aria-disabled") !== "true";

const DOUBLE_CLICK = 400; // milliseconds
let lastClick = {};

/** A click handler that ignores the second click of a double click, which would undo or repeat the first. */
export const once = (action) => (event) => {
  // Firefox counts afresh when the first click has redrawn the button, so the time and place are compared too.
  const isNear = Math.hypot(event.screenX - lastClick.screenX, event.screenY - lastClick.screenY) < 5;
  const isSecond = event.detail > 1 || (event.detail === 1 && isNear && event.timeStamp - lastClick.timeStamp < DOUBLE_CLICK);
  lastClick = event;
  if (!isSecond) action();
};

export const on = (id, type, action) => $(id).addEventListener(type, action);
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
