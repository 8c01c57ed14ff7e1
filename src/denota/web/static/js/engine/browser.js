// The engine of a published site: a Web Worker, which is replaced whenever it has to be stopped.

import { $ } from "../dom.js";
import { setup } from "../setup.js";

const MOST_PATIENCE_MS = 15_000;

export function browserEngine() {
  let current = new Runner();
  return {
    /** On a slow device, waiting long for a request still beats starting again. */
    get patienceMs() {
      return Math.min(MOST_PATIENCE_MS, current.startupMs);
    },
    ready() {
      if (current.hasEnded) current = new Runner();
      return current.started;
    },
    async answer(name, body, signal) {
      try {
        return JSON.parse(await current.answer(name, body, signal));
      } finally {
        if (current.hasEnded) current = new Runner();
      }
    },
  };
}

class Runner {
  hasEnded = false;
  startupMs = 0;
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  #waiting;
  #clock;

  constructor() {
    this.#worker.onmessage = ({ data }) => this.#hear(data);
    this.#worker.onerror = ({ message }) => this.#hear({ fault: message ?? "a script is missing" });
    showProgress({ doing: "Starting" });
    this.started = this.#send({ runtimes: setup.runtimes, base: document.baseURI });
    const began = performance.now();
    // A failure is reported by whichever request waits for it.
    this.started.then(() => (this.startupMs = performance.now() - began)).catch(() => {});
  }

  answer(name, body, signal) {
    signal.addEventListener("abort", () => this.#end({ cause: "stopped" }));
    this.#startClock();
    return this.#send({ name, body });
  }

  #send(message) {
    this.#worker.postMessage(message);
    return new Promise((resolve, reject) => (this.#waiting = { resolve, reject }));
  }

  #hear({ progress, resumed, reply, fault }) {
    clearTimeout(this.#clock); // time spent on a download does not count
    showProgress(progress);
    if (resumed) this.#startClock();
    else if (fault) this.#end({ cause: `the engine could not go on: ${fault}` });
    else if (!progress) this.#waiting.resolve(reply);
  }

  #startClock() {
    const cause = `stopped at the time limit of ${setup.time_limit} s`;
    const milliseconds = Math.min(1000 * setup.time_limit, 2 ** 31 - 1);
    this.#clock = setTimeout(() => this.#end({ cause }), milliseconds);
  }

  #end(failure) {
    clearTimeout(this.#clock);
    this.hasEnded = true;
    this.#worker.terminate();
    this.#waiting.reject({ ...failure, passing: true });
  }
}

function showProgress(progress) {
  $("#progress").hidden = !progress;
  if (!progress) return;
  $("#progress span").textContent = `${progress.doing}…`;
  if (progress.share === undefined) $("#progress progress").removeAttribute("value");
  else $("#progress progress").value = progress.share;
}
