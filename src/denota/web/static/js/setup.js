// What this workbench is about, and the token with which its server may be asked.

import { store, stored } from "./storage.js";

const TOKEN = "denota-token";
let token = new URLSearchParams(location.search).get("token");

export const NO_ANSWER = {
  cause: "the workbench does not answer; is its server still running?",
  passing: true,
};

/** A token is read at each request, since a restarted server's new tab may have stored another. */
export function fetchOwn(address, options = {}) {
  const secret = !setup?.runtimes && (token ?? stored(TOKEN));
  const headers = { ...options.headers, ...(secret && { Authorization: `Bearer ${secret}` }) };
  return fetch(address, { ...options, headers });
}

/** `Contents` in contents.py, with `photographs` and, on a published site, `runtimes`. */
export let setup = null;

export async function loadSetup() {
  const response = await fetchOwn("setup.json", { cache: "no-cache" }).catch(() => null);
  if (response?.status === 401 && token) {
    token = null; // an old address, in a browser that may know the new token
    return loadSetup();
  }
  const body = await response?.json().catch(() => null);
  if (!response?.ok || !body) throw body?.failure ?? NO_ANSWER;
  setup = { ...body, photographs: new Map(body.photographs) };
  if (token && !store(TOKEN, token)) return;
  token = null;
  const query = new URLSearchParams(location.search);
  if (query.has("token")) history.replaceState(history.state, "", `./${location.hash}`);
}
