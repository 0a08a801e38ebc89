// Changes on their way to the service. Each is sent until it is saved or refused, in order, and outlasts a reload.
// The service knows a change by this page's name and the change's number, so one that is sent twice is saved once.

import { boundQueue, call, showUnsaved } from "./api.js";
import { $, pause } from "./dom.js";

const PATIENCE = 5000;
const RETRY = 1000;
export const client = crypto.getRandomValues(new Uint32Array(3)).join("-");
const waiting = JSON.parse(sessionStorage.outbox ?? "[]"); // {queue, key, body}, and whatever the desk adds
let number = 0;
let sending = Promise.resolve();
let onSaved, onRefused;

export function setUpOutbox(saved, refused) {
  [onSaved, onRefused] = [saved, refused];
  addEventListener("beforeunload", (event) => waiting.length && event.preventDefault());
  for (const change of waiting) enqueue(change);
}

/** Resolves to whether the change was saved. */
export function post(change) {
  Object.assign(change, { queue: boundQueue(), body: { ...change.body, client, number: ++number } });
  waiting.push(change);
  keep();
  return enqueue(change);
}

export const allSent = () => sending;
export const waitingChanges = () => waiting;

const enqueue = (change) => (sending = sending.then(() => deliver(change)));

function keep() {
  sessionStorage.outbox = JSON.stringify(waiting);
  showUnsaved(waiting.length);
}

async function deliver(change) {
  const { key, body, queue } = change;
  const attempt = () => call("PATCH", `review/documents/${key}`, { lang: $("label-lang").value }, body, { patience: PATIENCE, queue });
  let outcome;
  while (mayPass((outcome = await attempt().catch((error) => error)))) {
    showUnsaved(waiting.length, outcome.message);
    await pause(RETRY);
  }
  waiting.shift();
  keep();
  const saved = !(outcome instanceof Error);
  await (saved ? onSaved : onRefused)(change, outcome).catch(reportError);
  return saved;
}

/** The service is away, or its disk is full or its database locked. */
const mayPass = (outcome) => outcome.code === "no-answer" || outcome.status === 503;
