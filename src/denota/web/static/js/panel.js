// A part of the page that shows one request: while it runs, when it fails, and its reply.

import { fill, h } from "./dom.js";
import { DROPPED, post } from "./engine/requests.js";
import { go, state } from "./state.js";
import { button, mistake } from "./widgets.js";

/** Ends a redraw early: a newer one has begun, or a panel is already showing the failure. */
export const ABANDONED = Symbol("abandoned");

const PATIENCE_MS = 400;
const panels = [];

export class Panel {
  #request = null;

  constructor(element, doing = "Working") {
    Object.assign(this, { element, doing });
    panels.push(this);
  }

  /**
   * The reply, which is kept while the message stays the same. A failure is shown under
   * `heading`, with a button for each of its suggestions if there is a way to `accept` one.
   */
  async load(name, message = {}, { heading, accept } = {}) {
    const turn = state;
    const key = JSON.stringify([name, message]);
    this.element.hidden = false;
    if (this.#request?.key !== key || this.#request.failure === DROPPED)
      this.#start(key, name, message);
    const request = Object.assign(this.#request, { turn });
    const reply = await request.reply.catch(() => null);
    if (turn !== state || request !== this.#request) throw ABANDONED;
    if (reply) return reply;
    if (request.failure === DROPPED) return this.load(name, message, { heading, accept });
    this.showFailure(request.failure, heading, accept);
    throw ABANDONED;
  }

  show(...children) {
    this.element.hidden = false;
    fill(this.element, ...children);
  }

  showFailure(failure, heading, accept) {
    const again = () => {
      forgetFailures();
      go({});
    };
    const offers = accept && failure.suggestions?.map((one) => button(one, () => accept(one)));
    this.show(heading, mistake(failure, offers, failure.passing && button("Try again", again)));
  }

  hide() {
    if (this.#request?.waiting) this.#drop();
    this.element.hidden = true;
    this.element.replaceChildren();
  }

  forgetFailure() {
    if (this.#request?.failure) this.#request = null;
  }

  #drop() {
    this.#request?.waiting?.remove();
    this.#request = null;
  }

  #start(key, name, message) {
    this.#drop();
    const controller = new AbortController();
    const stop = button("Stop", () => controller.abort());
    const waiting = h("div.waiting", { role: "status" }, h("span.spinner"), `${this.doing}…`, stop);
    const request = { key, waiting, turn: state };
    const isWanted = () => request === this.#request && request.turn === state;
    const timer = setTimeout(
      () => request === this.#request && this.element.append(waiting),
      PATIENCE_MS,
    );
    request.reply = post(name, message, { signal: controller.signal, isWanted })
      .catch((failure) => Promise.reject((request.failure = failure)))
      .finally(() => {
        clearTimeout(timer);
        waiting.remove();
        request.waiting = null;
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
