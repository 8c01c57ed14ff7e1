// A part of the page that shows one request: while it runs, when it fails, and its reply.

import { fill, h } from "./dom.js";
import { go, state } from "./state.js";
import { button, mistake } from "./widgets.js";

/** Ends a redraw early: a newer one has begun, or a panel is already showing the failure. */
export const ABANDONED = Symbol("abandoned");

const PATIENCE_MS = 400;

/** Rejects with the server's account of a mistake: {cause, file, line, column, text, passing}. */
export async function post(name, message = {}, signal = null) {
  let response, reply;
  try {
    const headers = { "Content-Type": "application/json" };
    response = await fetch(`/api/${name}`, {
      method: "POST",
      headers,
      body: JSON.stringify(message),
      signal,
    });
    reply = await (response.headers.get("Content-Type").startsWith("image/")
      ? response.blob()
      : response.json());
  } catch {
    if (signal?.aborted) throw { cause: "you stopped it", calm: true, passing: true };
    throw {
      cause: "the workbench does not answer; is “denota serve” still running?",
      passing: true,
    };
  }
  if (!response.ok) throw reply;
  return reply;
}

const panels = [];

export class Panel {
  #request = null;

  constructor(element, doing = "Working") {
    Object.assign(this, { element, doing });
    panels.push(this);
  }

  /** The reply, which is kept while the message stays the same. A new message stops the old. */
  async load(name, message = {}) {
    const turn = state;
    const key = JSON.stringify([name, message]);
    this.element.hidden = false;
    if (this.#request?.key !== key) this.#start(key, name, message);
    const request = this.#request;
    const reply = await request.reply.catch(() => null);
    if (turn !== state || request !== this.#request) throw ABANDONED;
    if (reply) return reply;
    this.showFailure(request.failure);
    throw ABANDONED;
  }

  show(...children) {
    this.element.hidden = false;
    fill(this.element, ...children);
  }

  showFailure(failure) {
    const again = () => {
      forgetFailures();
      go({});
    };
    this.show(mistake(failure, failure.passing && button("Try again", again)));
  }

  hide() {
    this.stop();
    this.element.hidden = true;
    this.element.replaceChildren();
  }

  /** The server stops a query when its connection closes. */
  stop() {
    if (!this.#request?.running) return;
    this.#request.controller.abort();
    this.#request = null;
  }

  forgetFailure() {
    if (this.#request?.failure) this.#request = null;
  }

  #start(key, name, message) {
    this.stop();
    const controller = new AbortController();
    const request = { key, controller, running: true };
    const stop = button("Stop", () => controller.abort());
    const waiting = h("div.waiting", { role: "status" }, h("span.spinner"), `${this.doing}…`, stop);
    const timer = setTimeout(() => this.element.append(waiting), PATIENCE_MS);
    request.reply = post(name, message, controller.signal)
      .catch((failure) => Promise.reject((request.failure = failure)))
      .finally(() => {
        request.running = false;
        clearTimeout(timer);
        waiting.remove();
      });
    this.#request = request;
  }
}

export function forgetFailures() {
  for (const panel of panels) panel.forgetFailure();
}

/** For parts of a view that do not depend on each other: one's failure leaves the rest. */
export async function separately(...work) {
  const outcomes = await Promise.allSettled(work);
  const fault = outcomes.find(
    ({ status, reason }) => status === "rejected" && reason !== ABANDONED,
  );
  if (fault) throw fault.reason;
  return outcomes.map(({ value }) => value);
}
