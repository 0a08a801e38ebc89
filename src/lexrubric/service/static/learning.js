// Training on the finished reviews, comparing the new model with the old, and switching between them.

import { call, get } from "./api.js";
import { inTurn, open, openSheet } from "./desk.js";
import { $, element, enable, isEnabled, on, once, pause, refill, table } from "./dom.js";
import { reporting } from "./notices.js";
import { loadQueue } from "./queue.js";
import { explained, moment, percent, t } from "./words.js";

const MEASURES = ["precision", "recall", "f1", "rp5"];
const FEW = 30; // held-out documents, below which a difference may well be chance
let following = false;

const act = (work) => reporting("learning-status", work);
const modelName = (number) => (number === null ? t("learning.first") : t("learning.model", { number }));

export function setUpLearning() {
  on("open-learning", "click", () => {
    $("learning").showModal();
    act(async () => follow(await get("review/learning")));
  });
  on("train", "click", () => isEnabled($("train")) && act(async () => follow(await call("POST", "review/learning"))));
  on("suggest-again", "click", once(() => act(suggestAgain)));
}

/** Training goes on in the service, whether or not this dialog stays open. */
async function follow(state) {
  show(state);
  if (following) return;
  following = true;
  try {
    while (state.training && $("learning").open) {
      await pause(1000);
      state = await get("review/learning");
    }
    show(state);
  } finally {
    following = false;
  }
}

function show({ reviews, needed, training, failure, models }) {
  $("learning-reviews").textContent = `${t("learning.text")} ${t("learning.reviews", { count: reviews, needed })}`;
  $("learning-status").textContent = training ? t("learning.training") : failure ? explained({ ...failure, message: failure.error }) : "";
  enable($("train"), !training && reviews >= needed);
  const first = card(null, !models.some((model) => model.in_use), t("learning.back"));
  refill($("models"), models.length ? [...models.map(learned), first] : []);
  $("suggest-again").hidden = !models.length;
}

function card(number, inUse, verb, ...contents) {
  const click = () => act(async () => show(await call("PUT", "review/learning/model", {}, { model: number })));
  const action = inUse ? element("strong", {}, t("learning.in-use")) : element("button", { click, "data-focus": `model ${number}` }, verb);
  return element("li", {}, element("div", { class: "split" }, element("h3", {}, modelName(number)), action), ...contents);
}

function learned(model) {
  const { number, made, trained, held_out: count, compared_with: other } = model;
  const names = [modelName(other), modelName(number)];
  const rows = MEASURES.map((name) => [t(`measure.${name}`), percent(model.old[name]), percent(model.new[name])]);
  const facts = [`${moment(made)}.`, t("learning.split", { trained, count }), count < FEW && t("learning.few")];
  const toggle = ({ target }) => target.children.length === 1 && act(async () => target.append(await heldOut(number, names)));
  return card(
    number,
    model.in_use,
    t("learning.use"),
    element("p", { class: "aside" }, facts.filter(Boolean).join(" ")),
    table([t("learning.measure"), ...names], rows),
    element("details", { toggle }, element("summary", {}, t("learning.documents"))),
  );
}

async function heldOut(number, names) {
  const documents = await get(`review/learning/models/${number}`, { lang: $("label-lang").value });
  const whose = [t("learning.reviewers"), ...names];
  const concept = ({ label, right }) => element("li", {}, right ? label : element("s", {}, label));
  const concepts = (named, column) => element("ul", { "data-whose": whose[column] }, ...named.map(concept));
  const rows = documents.map((one) => [one.title, ...[one.reviewers, one.old, one.new].map(concepts)]);
  return element("div", { class: "held-out" }, table([t("document"), ...whose], rows));
}

async function suggestAgain() {
  $("learning-status").textContent = t("learning.suggesting");
  const { documents } = await call("POST", "review/learning/suggestions", {}, undefined, { patience: Infinity });
  await loadQueue();
  if (openSheet()) await inTurn(() => open(openSheet().listing.key));
  $("learning-status").textContent = t("learning.suggested", { count: documents });
}
