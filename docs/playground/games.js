// The games that a page offers: the shipped ones, or the examples of a tutorial with their editor.
import {keep, kept} from "./kept.js";
import {make, part, root} from "./page.js";

const site = new URL("../", import.meta.url);
// For each name, its factory and the headings under which its code stands.
const examples = JSON.parse(root?.dataset.examples ?? "{}");
let editor = null;

export const isTutorial = Object.keys(examples).length > 0;
export const games = {}; // By name: title, aim, page, and what each option means.

export async function offerGames(shipped) {
  for (const [name, {under}] of Object.entries(examples)) {
    games[name] = {title: name, page: `${location.pathname}#${under[0]}`, options: {}};
  }
  if (!isTutorial) Object.assign(games, shipped);
  part("game").append(...Object.entries(games).map(([name, {title}]) => new Option(title, name)));
  part("chooser").hidden = Object.keys(games).length === 1;
  part("open").hidden = isTutorial;
  if (isTutorial) await openEditor();
}

// A game's aim, with links to its rules and to the key of its picture.
export function about(name, summary = "") {
  const link = (text, page) => make("a", {href: new URL(page, site)}, text);
  const {aim, page} = games[name];
  return aim ? [aim, " ", link("Rules", page), " · ", link("Key to the picture", "play/#the-key")] : [summary];
}

function originalCode() {
  const codeUnder = (id) => document.querySelector(`#${id} ~ .highlight code`).textContent;
  return examples[part("game").value].under.map(codeUnder).join("\n\n");
}

async function openEditor() {
  const {editorIn} = await import("./runtime/editor.js");
  part("editing").hidden = false;
  editor = editorIn(part("editor"), (code) => {
    const isOriginal = code === originalCode();
    part("restore").hidden = isOriginal;
    keep(`code ${part("game").value}`, isOriginal ? null : code);
  });
  part("restore").onclick = () => {
    if (confirm("Give up your changes to the code?")) editor.code = originalCode();
  };
}

export function showCode() {
  if (editor) editor.code = kept(`code ${part("game").value}`) ?? originalCode();
}

// What Python needs to make the chosen game, if the reader's code makes it.
export function source() {
  const game = part("game").value;
  return editor && {game, factory: examples[game].factory, code: editor.code};
}
