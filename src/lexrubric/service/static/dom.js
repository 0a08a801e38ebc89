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

export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

const languages = new Intl.DisplayNames("en", { type: "language" });
export const languageName = (code) => (/^[a-z]{2,3}$/.test(code) ? languages.of(code) : code);
export const languageOptions = (codes) =>
  codes.map((code) => new Option(languageName(code), code)).sort((a, b) => a.text.localeCompare(b.text));

export function say(message) {
  $("status").textContent = message;
}

export function warn(message) {
  $("alert").hidden = !message;
  $("alert-text").textContent = message;
}

export function untilClosed(dialog) {
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true }));
}

/** The value of the answer chosen from {value: label}, or "" if the reviewer cancels. */
export function ask(title, text, answers) {
  $("question-title").textContent = title;
  $("question-text").textContent = text;
  const buttons = Object.entries({ "": "Cancel", ...answers }).map(([value, label]) => element("button", { value }, label));
  buttons.at(-1).className = "primary";
  $("question-answers").replaceChildren(...buttons);
  return untilClosed($("question"));
}
