// The games that a page offers: the shipped ones, or the examples of a tutorial with their editor.
import {isBehind, isUnsaved, keep, take} from "./kept.js";
import {make, part, root, say} from "./page.js";

const site = new URL("../", import.meta.url);
// For each name, its factory and the headings under which its code stands.
const examples = JSON.parse(root?.dataset.examples ?? "{}");
const UNSAVED = "Your code is not saved, since the browser's storage is full or turned off.";
const CHANGED = "The code was changed in another tab. This is that newer code.";
let editor = null;

export const isTutorial = Object.keys(examples).length > 0;
export const games = {}; // By name: title, aim and page.

export async function offerGames(shipped) {
  for (const [name, {under}] of Object.entries(examples)) {
    games[name] = {title: name, page: `${location.pathname}#${under[0]}`};
  }
  if (!isTutorial) Object.assign(games, shipped);
  part("game").append(...Object.entries(games).map(([name, {title}]) => new Option(title, name)));
  part("chooser").hidden = Object.keys(games).length === 1;
  part("open").hidden = isTutorial;
  if (isTutorial) await openEditor();
}

// A game's aim, with links to its rules and to the key of its picture.
export function about(name, summary = "") {
  const {aim, page} = games[name];
  const rules = make("a", {href: new URL(page, site)}, "Rules");
  const key = make("a", {href: "#the-key"}, "Key to the picture"); // Any other address would reload.
  return aim ? [aim, " ", rules, " · ", key] : [summary];
}

function originalCode() {
  const codeUnder = (id) => document.querySelector(`#${id} ~ .highlight code`).textContent;
  return examples[part("game").value].under.map(codeUnder).join("\n\n");
}

const codeKey = () => `code ${part("game").value}`;

function catchUp() {
  if (!isBehind(codeKey())) return;
  showCode();
  say("saving", CHANGED);
}

async function openEditor() {
  const {editorIn} = await import("./runtime/editor.js");
  part("editing").hidden = false;
  editor = editorIn(part("editor"), (code) => {
    const isOriginal = code === originalCode();
    part("restore").hidden = isOriginal;
    if (!keep(codeKey(), isOriginal ? null : code)) queueMicrotask(catchUp);
    say("saving", isUnsaved(codeKey()) ? UNSAVED : "");
  });
  for (const name of ["storage", "pageshow"]) addEventListener(name, catchUp);
  part("restore").onclick = () => {
    if (confirm("Give up your changes to the code?")) editor.code = originalCode();
  };
}

export function showCode() {
  if (!editor) return;
  editor.show(codeKey(), take(codeKey()) ?? originalCode());
  part("restore").hidden = editor.code === originalCode();
  say("saving", isUnsaved(codeKey()) ? UNSAVED : "");
}

// What Python needs to make the chosen game, if the reader's code makes it.
export function source() {
  const game = part("game").value;
  return editor && {game, factory: examples[game].factory, code: editor.code};
}
