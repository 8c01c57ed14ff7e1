// The engine behind `denota serve`, which ends a request's process when its connection closes.

import { fetchOwn, NO_ANSWER } from "../setup.js";

export const serverEngine = () => ({
  patienceMs: 1500,
  async ready() {},
  async answer(name, body, signal) {
    const headers = { "Content-Type": "application/json" };
    try {
      return await (
        await fetchOwn(`api/${name}`, { method: "POST", headers, body, signal })
      ).json();
    } catch {
      throw NO_ANSWER;
    }
  },
});
