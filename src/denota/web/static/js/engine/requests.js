// Requests to Python, one at a time. Stopping one ends the process or Web Worker that runs it.

import { setup } from "../setup.js";
import { browserEngine } from "./browser.js";
import { serverEngine } from "./server.js";

const STOPPED = { cause: "you stopped it", calm: true, passing: true };
/** The failure of a request that the view no longer wanted. */
export const DROPPED = { ...STOPPED };
const GLANCE_MS = 50;

const queue = [];
let engine;
let isWorking = false;

export function startEngine() {
  engine = setup.runtimes ? browserEngine() : serverEngine();
}

/** Rejects with an account of the mistake: {cause, file, line, column, text, passing}. */
export function post(name, message = {}, { signal, isWanted = () => true } = {}) {
  return new Promise((resolve, reject) => {
    signal?.addEventListener("abort", () => reject(STOPPED));
    queue.push({ name, body: JSON.stringify(message), signal, isWanted, resolve, reject });
    if (!isWorking) work();
  });
}

async function work() {
  isWorking = true;
  while (queue.length) {
    const request = queue.shift();
    await run(request).then(request.resolve, request.reject);
  }
  isWorking = false;
}

async function run({ name, body, signal, isWanted }) {
  await engine.ready();
  if (signal?.aborted || !isWanted()) throw DROPPED;
  const stopper = new AbortController();
  // Starting afresh is slow, so a request that nobody wants is given a moment to finish.
  const patientUntil = performance.now() + engine.patienceMs;
  const glance = setInterval(() => {
    if (signal?.aborted || (!isWanted() && performance.now() > patientUntil)) stopper.abort();
  }, GLANCE_MS);
  try {
    const { reply, failure } = await engine.answer(name, body, stopper.signal);
    if (failure) throw failure;
    return reply;
  } catch (failure) {
    throw stopper.signal.aborted ? DROPPED : failure;
  } finally {
    clearInterval(glance);
  }
}
