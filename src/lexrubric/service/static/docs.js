// The page that describes each route of openapi.json, and lets a developer try it.

import { $, element } from "./dom.js";

const FORM = "application/x-www-form-urlencoded";
const headers = localStorage.token ? { Authorization: `Bearer ${localStorage.token}` } : {};
let schemas;

const resolved = (schema) => (schema.$ref ? { ...schemas[schema.$ref.split("/").at(-1)], ...schema, $ref: undefined } : schema);
const choices = (schema) => (resolved(schema).anyOf ?? [schema]).map(resolved);
const isFile = (schema) => choices(schema.items ?? schema).some((one) => one.contentMediaType || one.format === "binary");

function typeName(schema) {
  const name = (one) => one.enum?.join(" | ") ?? (one.items ? `list of ${typeName(one.items)}` : isFile(one) ? "file" : (one.type ?? "any"));
  return choices(schema).map(name).join(" or ");
}

function named(name, schema, required, description = schema.description) {
  const usual = schema.default !== undefined && String(schema.default) && `by default ${JSON.stringify(schema.default)}`;
  const facts = [typeName(schema), required && "required", usual].filter(Boolean).join(", ");
  return element("span", {}, element("code", {}, name), element("small", {}, facts), description && ` ${description}`);
}

/** The fields of an object, or of those in a list. Inner ones unfold on request. */
function fields(schema) {
  const items = choices(schema).flatMap((one) => {
    const inner = one.items ?? (one.properties ? null : one.additionalProperties);
    if (inner) return [...fields(inner).children];
    return Object.entries(one.properties ?? {}).map(([name, field]) => {
      const [line, nested] = [named(name, field, one.required?.includes(name)), fields(field)];
      return element("li", {}, nested.children.length ? element("details", {}, element("summary", {}, line), nested) : line);
    });
  });
  return element("ul", {}, ...items);
}

/** A value with the required fields filled in. */
function example(schema) {
  const one = choices(schema)[0];
  if (one.properties) return Object.fromEntries((one.required ?? []).map((name) => [name, example(one.properties[name])]));
  return one.examples?.[0] ?? one.enum?.[0] ?? (one.items ? [example(one.items)] : one.type === "string" ? "" : 0);
}

function input(name, schema, required, description) {
  const attributes = isFile(schema) ? { type: "file", multiple: schema.items ? "" : null } : { value: required ? example(schema) : null };
  return element("label", {}, named(name, schema, required, description), element("input", { name, ...attributes }));
}

function requestForm(method, path, { description, parameters = [], requestBody, responses }) {
  const [type, body] = Object.entries(requestBody?.content ?? {})[0] ?? [];
  const { properties = {}, required = [] } = body ? resolved(body.schema) : {};
  const json = type === "application/json" && element("textarea", { rows: 5, "aria-label": "Body" }, JSON.stringify(example(body.schema), null, 2));
  const inAddress = parameters.map((one) => input(one.name, one.schema, one.required, one.description));
  const inBody = json ? [] : Object.entries(properties).map(([name, field]) => input(name, field, required.includes(name)));
  const reply = fields(Object.values(responses)[0].content?.["application/json"]?.schema ?? {});
  const output = element("pre", { role: "status", tabindex: 0 });

  const submit = async (event) => {
    event.preventDefault();
    if (method === "DELETE" && !confirm("This deletes for good. Send it?")) return;
    const query = new URLSearchParams(values(inAddress));
    const address = path.slice(1).replace(/{(\w+)}/g, (_, name) => encodeURIComponent(taken(query, name)));
    const form = type === FORM ? new URLSearchParams() : new FormData();
    for (const pair of values(inBody)) form.append(...pair);
    const content = json ? { body: json.value, headers: { ...headers, "Content-Type": type } } : { body: type && form, headers };
    output.textContent = await fetch(`${address}?${query}`, { method, ...content }).then(shown, () => "The service does not answer.");
  };
  const section = (title, ...parts) => (parts.length ? [element("h3", {}, title), ...parts] : []);
  return element(
    "form",
    { submit },
    description && element("p", {}, description),
    ...section("Parameters", ...inAddress),
    ...section("Body", ...(json ? [fields(body.schema), json] : inBody)),
    ...section("Reply", ...(reply.children.length ? [reply] : [])),
    element("button", { class: "primary" }, "Send"),
    output,
  );
}

function values(labels) {
  const inputs = labels.map((label) => label.querySelector("input")).filter((one) => one.value);
  return inputs.flatMap((one) => [...(one.files ?? [one.value])].map((value) => [one.name, value]));
}

function taken(query, name) {
  const value = query.get(name) ?? "";
  query.delete(name);
  return value;
}

async function shown(reply) {
  const isJson = /\bjson$/.test(reply.headers.get("content-type") ?? "");
  return `${reply.status}\n${isJson ? JSON.stringify(await reply.json(), null, 2) : await reply.text()}`;
}

function route(method, path, operation) {
  const toggle = ({ target }) => target.children.length === 1 && target.append(requestForm(method, path, operation));
  return element("details", { class: "route", toggle }, element("summary", {}, element("b", {}, method), " ", element("code", {}, path)));
}

const reply = await fetch("openapi.json", { headers });
if (reply.ok) {
  const { paths, components } = await reply.json();
  schemas = components.schemas;
  const all = Object.entries(paths).flatMap(([path, methods]) => Object.entries(methods).map(([method, one]) => [method.toUpperCase(), path, one]));
  for (const [tag, routes] of Map.groupBy(all, ([, , operation]) => operation.tags[0])) {
    $("routes").append(element("h2", {}, tag), ...routes.map((one) => route(...one)));
  }
} else {
  $("status").append("This service needs a token. Give it on ", element("a", { href: "." }, "the review page"), " first.");
}
