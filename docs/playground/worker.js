// Runs Python away from the page, which therefore stays alive and can stop an endless loop.
import {loadPyodide} from "./runtime/pyodide.mjs";

const runtime = new URL("runtime/", import.meta.url).href;

// Pyodide reports no progress, so count the bytes of everything that is fetched.
function countDownloads() {
  const plainFetch = self.fetch;
  let loaded = 0;
  self.fetch = async (...request) => {
    const response = await plainFetch(...request);
    if (!response.ok) throw new Error(`${response.url} gave status ${response.status}.`);
    const counter = new TransformStream({
      transform(chunk, stream) {
        loaded += chunk.length;
        postMessage({loaded});
        stream.enqueue(chunk);
      },
    });
    return new Response(response.body.pipeThrough(counter), response);
  };
}

async function loadHost() {
  countDownloads();
  // Pyodide waits for ever after some failed downloads. A rejection that nobody handles tells of it.
  const failure = new Promise((_, reject) => {
    self.onunhandledrejection = (event) => reject(event.reason);
  });
  const {wheels} = await (await fetch(`${runtime}contents.json`)).json();
  const python = await Promise.race([loadPyodide({indexURL: runtime}), failure]);
  const extractDir = python.runPython("import site; site.getsitepackages()[0]");
  for (const name of wheels) {
    python.unpackArchive(await (await fetch(runtime + name)).arrayBuffer(), "zip", {extractDir});
  }
  python.runPython("import importlib; importlib.invalidate_caches()");
  python.runPython(await (await fetch(new URL("host.py", import.meta.url))).text());
  return python.globals.get("answer");
}

const host = loadHost();

self.onmessage = async ({data: request}) => {
  try {
    const answer = await host;
    postMessage({answer: JSON.parse(answer(JSON.stringify(request)))});
  } catch (error) {
    postMessage({failure: String(error)});
  }
};
