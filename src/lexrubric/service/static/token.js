// The token of a shared service. It is sent as a header, not a cookie, so no other site can make the browser use it.

import { $, on } from "./dom.js";
import { t } from "./words.js";

const tokenIn = (address) => address.match(/(?:^|#token=)([\w.~-]+)$/)?.[1];
let given = null;
let tried = false;

export const authorization = () => (localStorage.token ? { Authorization: `Bearer ${localStorage.token}` } : {});

/** It comes after the # of the printed address, which browsers never send, and is taken out of the address bar. */
export function takeToken() {
  const token = tokenIn(location.hash);
  if (!token) return false;
  localStorage.token = token;
  history.replaceState(null, "", location.pathname);
  return true;
}

/** Resolves when the reviewer has given another token. */
export function askForToken() {
  return (given ??= new Promise((resolve) => {
    $("token-status").textContent = tried ? t("token.wrong") : "";
    $("token").showModal();
    $("token").addEventListener("close", () => resolve((given = null)), { once: true });
  }));
}

export function tokenAccepted() {
  tried = false;
}

on("token-form", "submit", (event) => {
  event.preventDefault();
  localStorage.token = tokenIn($("token-words").value.trim()) ?? "";
  $("token-words").value = "";
  tried = true;
  $("token").close();
});
