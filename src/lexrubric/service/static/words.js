// What the page says, in the first of the browser's languages that has a file in languages/.

const LANGUAGES = ["en", "de", "es", "fr", "it"];
export const preferred = navigator.languages.map((tag) => tag.split("-")[0].toLowerCase());
export const language = preferred.find((code) => LANGUAGES.includes(code)) ?? "en";
const words = await (await fetch(`static/languages/${language}.json`)).json();
const plurals = new Intl.PluralRules(language);

/** The words of that name, with each {value} filled in. A pair is the singular and the plural, chosen by `count`. */
export function t(name, values = {}) {
  const found = words[name];
  const text = Array.isArray(found) ? found[plurals.select(values.count) === "one" ? 0 : 1] : found;
  return text.replace(/{(\w+)}/g, (_, value) => values[value].toLocaleString(language));
}

export function translatePage() {
  document.documentElement.lang = language;
  for (const node of document.querySelectorAll("[data-t]")) node.textContent = t(node.dataset.t);
  for (const node of document.querySelectorAll("[data-label]")) node.setAttribute("aria-label", t(node.dataset.label));
  for (const node of document.querySelectorAll("[data-hint]")) node.placeholder = t(node.dataset.hint);
}

/** An error in the page's language if its code is known here, else in the service's English. */
export const explained = ({ code, message }) => (words[`error.${code}`] ? t(`error.${code}`) : message);

/** Why a file was not added. The service's own message is the more exact, so it always follows. */
export function explainedFailure({ id, code, error }) {
  return language !== "en" && words[`failure.${code}`] ? [`${id}: ${t(`failure.${code}`)}.`, error] : [error];
}

export const decimal = (value) => value.toLocaleString(language, { minimumFractionDigits: 2, maximumFractionDigits: 2 });
export const percent = (share) => share.toLocaleString(language, { style: "percent" });
export const moment = (iso) => new Date(iso).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
export const listed = (names) => new Intl.ListFormat(language).format(names);

const languages = new Intl.DisplayNames(language, { type: "language" });
export const languageName = (code) => (/^[a-z]{2,3}$/.test(code) ? languages.of(code) : code);
export const languageOptions = (codes) =>
  codes.map((code) => new Option(languageName(code), code)).sort((a, b) => a.text.localeCompare(b.text, language));
