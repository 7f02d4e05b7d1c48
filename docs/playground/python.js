// The page's end of the worker. Python is loaded by the first request, and again after a stop.
import {part} from "./page.js";

const NOT_LOADED = "Python could not be loaded. Check the connection, and try again.";

let worker = null;
let isLoaded = false;
const waiting = []; // For each request that is out, how to end the wait for its answer.

export const isStopped = () => worker === null;
export const isLoading = () => worker !== null && !isLoaded;

function startWorker() {
  worker = new Worker(new URL("worker.js", import.meta.url), {type: "module"});
  worker.onerror = () => stop({error: NOT_LOADED});
  worker.onmessage = ({data: {progress, answer, failure, isNotLoaded}}) => {
    if (isNotLoaded) stop({error: NOT_LOADED});
    if (progress) Object.assign(part("progress"), {value: progress, hidden: false});
    if (failure) stop({error: `Python failed: ${failure}`});
    if (answer) {
      isLoaded = part("progress").hidden = true;
      waiting.shift()(answer);
    }
  };
}

export function ask(request) {
  if (!worker) startWorker();
  worker.postMessage(request);
  return new Promise((resolve) => waiting.push(resolve));
}

// Running Python cannot be interrupted, so its worker is ended. Every request gets this answer.
export function stop(answer) {
  if (!waiting.length) return;
  worker.terminate();
  [worker, isLoaded, part("progress").hidden] = [null, false, true];
  for (const resolve of waiting.splice(0)) resolve(answer);
}
