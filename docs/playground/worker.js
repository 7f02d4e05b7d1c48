// Runs Python away from the page, which therefore stays alive and can stop an endless loop.
import {loadPyodide} from "./runtime/pyodide.mjs";

const MODULES = ["fields.py", "host.py", "readers_code.py", "sitting.py"];
const MOST_PRINTED = 10_000; // A bot may call a rule's `print` a million times.
const runtime = new URL("runtime/", import.meta.url).href;
let printed = "";

// Pyodide reports no progress, so count the bytes of everything that is fetched.
function countDownloads(total) {
  const plainFetch = self.fetch;
  let loaded = 0;
  self.fetch = async (...request) => {
    const response = await plainFetch(...request);
    if (!response.ok) throw new Error(`${response.url} gave status ${response.status}.`);
    const counter = new TransformStream({
      transform(chunk, stream) {
        loaded += chunk.length;
        postMessage({progress: loaded / total});
        stream.enqueue(chunk);
      },
    });
    return new Response(response.body.pipeThrough(counter), response);
  };
}

function catchPrints(python) {
  const decoder = new TextDecoder();
  function write(bytes) {
    printed = (printed + decoder.decode(bytes, {stream: true})).slice(-MOST_PRINTED);
    return bytes.length;
  }
  python.setStdout({write});
  python.setStderr({write});
}

async function loadHost() {
  // Pyodide waits for ever after some failed downloads. A rejection that nobody handles tells of it.
  const failure = new Promise((_, reject) => {
    self.onunhandledrejection = (event) => reject(event.reason);
  });
  const {wheels, bytes} = await (await fetch(`${runtime}contents.json`)).json();
  countDownloads(bytes);
  const python = await Promise.race([loadPyodide({indexURL: runtime}), failure]);
  const extractDir = python.runPython("import site; site.getsitepackages()[0]");
  for (const name of wheels) {
    python.unpackArchive(await (await fetch(runtime + name)).arrayBuffer(), "zip", {extractDir});
  }
  for (const name of MODULES) {
    const code = await (await fetch(new URL(name, import.meta.url))).text();
    python.FS.writeFile(`${extractDir}/${name}`, code);
  }
  catchPrints(python);
  python.runPython("import importlib; importlib.invalidate_caches()");
  return python.pyimport("host").Host((progress) => postMessage({progress}));
}

const loading = loadHost().catch((error) => {
  console.error(error);
  postMessage({isNotLoaded: true});
});

self.onmessage = async ({data: request}) => {
  const host = await loading;
  if (!host) return;
  try {
    const answer = JSON.parse(host(JSON.stringify(request)));
    postMessage({answer: {...answer, printed}});
    printed = "";
  } catch (error) {
    postMessage({failure: String(error)});
  }
};
