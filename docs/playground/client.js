// The playground's page. It knows no game's rules: it shows the picture and the events that the
// host gives, and sends back what was clicked. It fills the element with the id "playground".

const MARKUP = `
<form>
  <label data-part="chooser">Game <select data-part="game"></select></label>
  <label data-part="editor">Your code
    <textarea data-part="code" rows="20" wrap="off" spellcheck="false" autocapitalize="off"></textarea>
  </label>
  <label>Options <input data-part="options" placeholder='{"players": 3}' spellcheck="false"></label>
  <button class="md-button md-button--primary" data-part="start">New game</button>
  <button class="md-button" data-part="stop" type="button" hidden>Stop</button>
</form>
<progress data-part="progress" aria-label="Loading Python" hidden></progress>
<p data-part="status" role="status"></p>
<pre data-part="error" role="alert"></pre>
<div data-part="table" hidden>
  <button class="md-button" data-part="undo">Undo</button>
  <button class="md-button" data-part="hint">Hint</button>
  <button class="md-button" data-part="record">Download the record</button>
  <pre data-part="advice" role="status"></pre>
  <div data-part="picture"></div>
  <ol data-part="events" role="log" aria-label="What has happened" tabindex="0" reversed></ol>
</div>`;
const CHOICES = "[role=button]:not([display=none] *)";
const PATIENCE = 700; // Milliseconds of waiting after which Stop is offered.

const root = document.getElementById("playground");
const address = new URLSearchParams(location.search);
const part = (name) => root.querySelector(`[data-part=${name}]`);
// A tutorial's games: for each name, its factory and the headings under which its code stands.
const examples = JSON.parse(root?.dataset.examples ?? "{}");
let worker = null;
let waiting = null; // While a request is out: how to end the wait for its answer.
let shown = null; // The last look at the table.

// Much of the text comes from the reader or from a rule, so none of it may be set as HTML.
function say(name, text) {
  part(name).textContent = text;
}

function startWorker() {
  worker = new Worker(new URL("worker.js", import.meta.url), {type: "module"});
  worker.onerror = () => stop("Python could not be loaded. Check the connection, and try again.");
  worker.onmessage = ({data: {loaded, answer, failure}}) => {
    if (loaded) part("progress").value = loaded;
    if (answer) waiting(answer);
    if (failure) stop(`Python failed: ${failure}`);
  };
  Object.assign(part("progress"), {value: 0, hidden: false});
  say("status", "Loading Python…");
}

// Running Python cannot be interrupted, so its worker is ended, and the game with it.
function stop(why) {
  worker?.terminate();
  worker = shown = null;
  part("table").hidden = true;
  waiting?.({error: why});
}

async function ask(request) {
  if (waiting) return;
  if (!worker) startWorker();
  root.ariaBusy = "true";
  const timer = setTimeout(() => (part("stop").hidden = false), PATIENCE);
  const answer = await new Promise((resolve) => {
    waiting = resolve;
    worker.postMessage(request);
  });
  waiting = null;
  clearTimeout(timer);
  if (document.activeElement === part("stop")) part("start").focus();
  part("stop").hidden = part("progress").hidden = true;
  say("error", answer.error ?? "");
  say("advice", answer.advice?.join("\n") ?? "");
  if (answer.view) draw(answer);
  if (answer.file) download(answer.file);
  if (!shown) say("status", "");
  root.ariaBusy = "false";
}

function draw(look) {
  const {view, picture, events, can_undo} = look;
  part("table").hidden = false;
  say("status", view.outcome ? events.at(-1) : "You are Player. Choose in the picture.");
  part("undo").ariaDisabled = String(!can_undo); // A disabled button would drop the focus.
  part("hint").disabled = Boolean(view.outcome);
  keepingFocus(() => {
    part("picture").innerHTML = picture; // The library escapes all text in it.
  });

  // Lines that stay are left alone, so that a screen reader reads only the news.
  const feed = part("events");
  const before = shown?.events ?? [];
  const firstChange = before.findIndex((text, index) => text !== events[index]);
  const kept = firstChange < 0 ? before.length : firstChange;
  while (feed.children.length > kept) feed.firstChild.remove();
  for (const textContent of events.slice(kept)) {
    feed.prepend(Object.assign(document.createElement("li"), {textContent}));
  }
  shown = look;
}

// Change the picture without throwing a keyboard user out of it.
function keepingFocus(change, toFirstAction = false) {
  const before = document.activeElement;
  const byKeyboard = part("picture").contains(before) && before.matches(":focus-visible");
  change();
  if (!byKeyboard) return;
  const choices = [...part("picture").querySelectorAll(CHOICES)];
  const same = choices.find((choice) => choice.ariaLabel === before.ariaLabel);
  const firstAction = toFirstAction ? choices.find((choice) => choice.dataset.action) : null;
  (firstAction ?? same ?? choices[0] ?? part("start")).focus();
}

function showStep(step) {
  for (const group of part("picture").querySelectorAll("[data-after]")) {
    group.setAttribute("display", group.dataset.after === step ? "inline" : "none");
  }
}

function choose(event) {
  const choice = event.target.closest("[data-action], [data-step]");
  if (!choice) return;
  event.preventDefault();
  const {action, step} = choice.dataset;
  // The second half of a double click may land on the next picture.
  const isRepeat = event.detail > 1 || event.repeat;
  if (action === undefined) keepingFocus(() => showStep(step), true);
  else if (!isRepeat) ask({do: "play", action, ticket: shown.view.ticket});
}

function download({name, text}) {
  const href = URL.createObjectURL(new Blob([text], {type: "application/json"}));
  Object.assign(document.createElement("a"), {href, download: name}).click();
  URL.revokeObjectURL(href);
}

function newGame(event) {
  event?.preventDefault();
  const game = part("game").value;
  const factory = examples[game]?.factory ?? "";
  const [code, options, seed] = [part("code").value, part("options").value, address.get("seed")];
  ask({do: "start", game, options, seed, factory, code});
}

// The editor starts from the page's own examples: the first under each of some headings.
function showExample() {
  const codeUnder = (id) => document.querySelector(`#${id} ~ .highlight code`).textContent;
  part("code").value = examples[part("game").value].under.map(codeUnder).join("\n\n");
}

async function setUp() {
  const response = await fetch(new URL("runtime/contents.json", import.meta.url));
  if (!response.ok) return; // The element's own text says what is missing.
  const {games, bytes} = await response.json();
  const own = Object.keys(examples);
  root.innerHTML = MARKUP;
  part("progress").max = bytes;
  part("chooser").hidden = own.length === 1;
  part("editor").hidden = !own.length;
  part("game").append(...(own.length ? own : games).map((name) => new Option(name)));
  say("status", `The first game loads Python, which is about ${Math.round(bytes / 1e6) + 1} MB.`);

  root.querySelector("form").onsubmit = newGame;
  part("stop").onclick = () => stop("Stopped. Start a new game when you are ready.");
  for (const name of ["undo", "hint", "record"]) part(name).onclick = () => ask({do: name});
  part("picture").onclick = choose;
  part("picture").onkeydown = (event) => {
    if (event.key === "Enter" || event.key === " ") choose(event);
  };

  if (own.length) {
    part("game").onchange = showExample;
    return showExample();
  }

  // A game's page links here with its name, which is a request to play it.
  const wanted = address.get("game");
  part("game").value = games.includes(wanted) ? wanted : "qwixx";
  if (games.includes(wanted)) newGame();
}

if (root) setUp();
