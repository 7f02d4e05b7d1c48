// The playground. It knows no game's rules: it shows what the host gives, and sends back what was
// chosen. This file holds the course of a game, and the bar that says what is going on.
import {choose, chosen, drawForm} from "./form.js";
import {games, isTutorial, offerGames} from "./games.js";
import {isBehind, isUnsaved, keep, kept, newest, readAddress, take, writeAddress} from "./kept.js";
import {MARKUP, make, part, root, say} from "./page.js";
import * as python from "./python.js";
import {drawReview, drawTable, giveFocusBack, onAction} from "./table.js";

const BOTS_PAUSE = 500; // Milliseconds for which a move is seen before a bot makes the next.
const PATIENCE = 700; // Milliseconds of waiting after which Stop is offered.
const HAND_OVER_PAUSE = 500; // Milliseconds for which a tap counts as a repeat of the one before.
const UNSAVED = "The game is not saved, since the browser's storage is full or turned off. To keep it, download the record.";
const WENT_ON = "The game went on in another tab. This is where it stands now.";

let look = null; // The host's last look at the game on the page.
let run = null; // The change that is under way, with the bots' answers to it. A later one ends it.
let isBroken = false; // Whether the game's own code has failed.
let handOverTimer = null; // It runs just after the device has changed hands, when taps are ignored.
let hintText = null; // The latest hint. While it is shown, the Hint button hides it.
let idleText = "";
const requests = new Set(); // Those that Python has yet to answer.

// The bar.

const isReviewing = () => [...requests].some(({name}) => name === "review");

function statusText(isPlaying) {
  if (python.isLoading()) return "Loading Python…";
  if (isReviewing()) return "Going through the game…";
  if (!isPlaying) return idleText;
  if (isBroken) return "This game cannot go on. Mend the code, and start a new game.";
  if (look.view.outcome) return look.events.at(-1);
  const {seats} = look.kept;
  if (look.pass_to !== null) return `Pass the device to ${seats[look.pass_to].name}.`;
  if (look.thinker !== null) return run ? `${seats[look.thinker].name} is thinking…` : "Stopped. The game is kept.";
  const {viewer, prompt} = look.view;
  const isShared = seats.filter(({kind}) => kind === "person").length > 1;
  return isShared ? `${seats[viewer].name}: ${prompt}` : prompt;
}

function drawBar() {
  const isPlaying = !part("table").hidden;
  const isOver = isPlaying && Boolean(look.view.outcome);
  const hasPeople = isPlaying && look.kept.seats.some(({kind}) => kind === "person");
  const isPassing = isPlaying && look.pass_to !== null;
  const offered = {
    take: isPassing,
    review: isOver && !isReviewing() && !part("report").hasChildNodes(),
    resume: isPlaying && look.thinker !== null && !run && !isBroken,
    stop: [...requests].some(({isSlow}) => isSlow) || Boolean(run && isPlaying && !hasPeople),
    undo: hasPeople && !isPassing,
    hint: hasPeople && !isOver && !isPassing,
  };
  for (const [name, isOffered] of Object.entries(offered)) part(name).hidden = !isOffered;
  say("status", statusText(isPlaying));
  if (isPassing) say("take", `I am ${look.kept.seats[look.pass_to].name}`);
  // A button that is disabled outright would drop the focus.
  part("undo").ariaDisabled = String(!look?.can_undo);
  part("hint").ariaDisabled = String(isBroken || !look?.view.actions.length);
  part("picture").inert = isBroken;
  root.ariaBusy = String(Boolean(run || requests.size || handOverTimer));
}

function showPrinted(text) {
  const printed = part("printed");
  if (text) say("printed", (printed.textContent + text).slice(-10_000));
  printed.hidden = !printed.textContent;
  printed.scrollTop = printed.scrollHeight;
}

// Requests.

async function ask(name, details) {
  const request = {name, isSlow: false};
  const answering = python.ask({do: name, ...details});
  const timer = setTimeout(() => {
    request.isSlow = true;
    drawBar();
  }, PATIENCE);
  requests.add(request);
  drawBar();
  const answer = await answering;
  requests.delete(request);
  clearTimeout(timer);
  if (!python.isStopped()) idleText = "";
  showPrinted(answer.printed);
  return answer;
}

const thisGame = () => ({kept: look.kept, holder: look.view.viewer});

function tell({error, advice}) {
  if (error || !isBroken) say("error", error ?? "");
  say("advice", advice?.join("\n") ?? "");
  drawBar();
}

// The stored game may be newer than this tab's copy.
async function lookAtNewest(copy) {
  const {value, accept} = newest(`game ${copy.game}`);
  return {...(await ask("look", {kept: value ?? copy})), accept};
}

// Make a change, then let the bots answer, one play at a time.
async function change(name, details) {
  const thisRun = (run = {});
  let answer = await (name === "look" ? lookAtNewest(details.kept) : ask(name, details));
  const isNewGame = name === "start" || name === "open";
  if (run === thisRun && isNewGame && answer.kept && !mayReplace(answer.kept.game)) answer = {};
  let advice = answer.advice ?? [];
  while (run === thisRun && answer.kept) {
    const key = `game ${answer.kept.game}`;
    answer.accept?.();
    if (!keep(key, answer.kept)) {
      [name, advice] = ["look", [WENT_ON]];
      answer = await lookAtNewest(answer.kept);
      continue;
    }
    draw(answer);
    if (["start", "open", "look"].includes(name)) showTable(name);
    tell({advice: isUnsaved(key) ? [...advice, UNSAVED] : advice});
    if (answer.thinker === null) break;
    await new Promise((resolve) => setTimeout(resolve, BOTS_PAUSE));
    if (run === thisRun) answer = await ask((name = "think"), thisGame());
  }
  if (run !== thisRun) return drawBar();
  run = null;
  if (answer.is_fault && (name === "play" || name === "think")) isBroken = true;
  if (answer.error) tell(answer);
  drawBar();
  giveFocusBack();
}

function mayReplace(game) {
  const key = `game ${game}`;
  const isWorthKeeping = kept(key)?.under_way && !(isBroken && look.kept.game === game && !isBehind(key));
  if (isWorthKeeping && !confirm(`Give up your unfinished game of ${games[game].title}?`)) return false;
  take(key);
  return true;
}

function pauseForHandOver() {
  clearTimeout(handOverTimer);
  handOverTimer = setTimeout(() => {
    handOverTimer = null;
    drawBar();
  }, HAND_OVER_PAUSE);
}

function draw(answer) {
  if (answer.pass_to !== (look?.pass_to ?? null)) pauseForHandOver();
  [look, isBroken] = [answer, false];
  drawTable(look);
  take("latest");
  keep("latest", look.kept.game);
  if (!isTutorial) writeAddress(look.kept);
}

// The form and the table. A tutorial shows both, and the page for play one at a time.

function showTable(cause) {
  part("table").hidden = false;
  part(isTutorial ? "new" : "form").hidden = true;
  if (isTutorial && cause === "look") return; // The reader came back, perhaps only to read.
  requestAnimationFrame(() => part("table").scrollIntoView());
  if (isTutorial) refreshForm();
}

function showForm() {
  part("form").hidden = false;
  part("back").hidden = !look || isTutorial;
  const others = Object.keys(games).filter((game) => game !== look?.kept.game);
  const unfinished = others.map((game) => kept(`game ${game}`)).filter((each) => each?.under_way);
  part("unfinished").replaceChildren(
    ...unfinished.map((each) =>
      make("button", {type: "button", onclick: () => goOnWith(each)}, `Go on with ${games[each.game].title}`),
    ),
  );
}

async function refreshForm() {
  if (!part("who").open && !part("options").open) return; // Python is not loaded unasked.
  const wanted = chosen();
  const answer = await ask("form", wanted);
  const now = chosen();
  if (wanted.game === now.game && JSON.stringify(wanted.typed) === JSON.stringify(now.typed)) drawForm(answer);
  tell(answer);
}

function newGame() {
  run = null;
  part("table").hidden = true;
  showForm();
  choose(look.kept);
  part("who").open = true;
  refreshForm();
  tell({});
  part("game").focus();
}

function start(event) {
  event?.preventDefault();
  say("printed", "");
  return change("start", {...chosen(), seed: readAddress().seed});
}

const goOnWith = (game) => change("look", {kept: game});

// The buttons.

async function openRecord() {
  const bytes = new Uint8Array(await part("file").files[0].arrayBuffer());
  part("file").value = ""; // Or choosing the same file again would be no change.
  change("open", {file: Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("")});
}

function downloadRecord() {
  if (look.record_tells_secrets && !confirm("The record shows every hidden card. Download it all the same?")) return;
  const href = URL.createObjectURL(new Blob([look.kept.record], {type: "application/json"}));
  make("a", {href, download: `${look.kept.game}.json`}).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000); // Safari reads it after the click is over.
}

async function hint() {
  if (part("advice").textContent === hintText) return tell({});
  const game = look;
  const answer = await ask("hint", thisGame());
  hintText = answer.advice?.join("\n");
  tell(look === game ? answer : {});
}

async function review() {
  const game = look;
  const answer = await ask("review", {...thisGame(), width: Math.min(root.clientWidth, 640)});
  if (answer.plot && look === game) drawReview(answer);
  tell(answer);
}

function stop() {
  run = null;
  python.stop({});
  idleText = "Stopped.";
  tell({});
}

function listen() {
  const buttons = {
    new: newGame,
    back: () => goOnWith(look.kept),
    open: () => part("file").click(),
    take: () => change("hand_to", {...thisGame(), seat: look.pass_to}),
    undo: () => change("undo", thisGame()),
    resume: () => change("think", thisGame()),
    record: downloadRecord,
    hint,
    review,
    stop,
  };
  for (const [name, press] of Object.entries(buttons)) {
    part(name).onclick = () => handOverTimer || part(name).ariaDisabled === "true" || press();
  }
  onAction((action) => run || handOverTimer || change("play", {...thisGame(), action, ticket: look.view.ticket}));
  part("form").onsubmit = start;
  part("file").onchange = openRecord;
  for (const name of ["who", "options"]) part(name).ontoggle = part(name).onchange = refreshForm;
  part("advice").onclick = () => say("advice", "");
  part("game").onchange = () => {
    choose({game: part("game").value});
    refreshForm();
  };
  // The theme's keys would leave the page. After a click on the picture, the focus is on the body.
  document.addEventListener("keydown", (event) => {
    const isInGame = root.contains(event.target) || (look && event.target === document.body);
    if (isInGame) event.stopPropagation();
  });
  // The game may have gone on in another tab, or while this page was in the browser's cache.
  function catchUp() {
    if (look && !part("table").hidden && isBehind(`game ${look.kept.game}`)) goOnWith(look.kept);
  }
  addEventListener("pageshow", catchUp);
  addEventListener("focus", catchUp);
}

// Go on with the game that the address names, or with the last one. Or else start it.
async function arrive() {
  const address = isTutorial ? {game: null, seed: null, typed: {}} : readAddress();
  const named = address.game?.trim().toLowerCase().replaceAll("_", "-");
  const game = [named, kept("latest"), ...Object.keys(games)].find((each) => Object.hasOwn(games, each));
  const earlier = kept(`game ${game}`);
  choose(named || !earlier ? {game, typed: named === game ? address.typed : {}} : earlier);
  showForm();
  if (named && named !== game) return tell({error: `There is no game named '${address.game}'. Choose one from the list.`});
  const isOtherSeed = address.seed !== null && address.seed !== earlier?.seed;
  const differs = isOtherSeed || Object.entries(address.typed).some(([name, text]) => earlier?.typed[name] !== text);
  if (!named && !earlier) return drawBar();
  part("form").hidden = !isTutorial;
  if (named && (!earlier || differs)) await start();
  if (!look && earlier && !part("error").textContent) await goOnWith(earlier);
  if (!look) showForm(); // It failed, and the bar says why.
}

async function setUp() {
  const response = await fetch(new URL("runtime/contents.json", import.meta.url));
  if (!response.ok) return; // The element's own text says what is missing.
  const contents = await response.json();
  root.innerHTML = MARKUP;
  idleText = `The first game loads Python, which is about ${Math.round(contents.bytes / 1e6) + 1} MB.`;
  await offerGames(contents.games);
  listen();
  await arrive();
}

if (root) setUp();
