// The form in which the reader chooses a game, its options, and who sits where.
import {about, games, isTutorial, showCode, source} from "./games.js";
import {make, part} from "./page.js";

const KINDS = {person: "Person", strong: "Strong bot", easy: "Easy bot"};
const USUAL_NAME = /^(Player|Bot)( \d+)?$/;

let typed = {}; // Only what the reader changed, so that the rest follows the game's defaults.
let seats = [];
let drawnFields = "";

export const chosen = () => ({game: part("game").value, typed, seats, source: source()});

export function choose(wanted) {
  part("game").value = wanted.game;
  typed = {...wanted.typed};
  // A usual name is left out, so that it follows a change of who plays there.
  seats = (wanted.seats ?? seats).map(({name, kind}) => ({name: name.replace(USUAL_NAME, ""), kind}));
  drawnFields = "";
  for (const name of ["count", "seats", "fields"]) part(name).replaceChildren();
  part("about").replaceChildren(...(isTutorial ? [] : about(wanted.game)));
  showCode();
}

function inputFor({name, kind, default: usual, choices}) {
  const shown = typeof usual === "string" ? usual : JSON.stringify(usual);
  const value = typed[name] ?? (usual === null || kind === "json" ? "" : shown);
  if (kind === "flag") return make("input", {type: "checkbox", checked: /^true$/i.test(value)});
  if (kind === "choice") {
    return make("select", {}, ...choices.map((each) => new Option(each, each, false, `${each}` === value)));
  }
  const placeholder = usual === null ? "none" : shown;
  const plain = {spellcheck: false, autocapitalize: "off"};
  return make("input", {value, placeholder, inputMode: kind === "number" ? "numeric" : "text", ...plain});
}

function fieldFor(field) {
  const {name, kind} = field;
  const input = Object.assign(inputFor(field), {name});
  input.oninput = () => (typed[name] = kind === "flag" ? String(input.checked) : input.value);
  const title = name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");
  const meaning = make("small", {}, games[part("game").value].options[name] ?? "");
  return make("label", {className: kind}, kind === "json" ? `${title}, as JSON` : title, input, meaning);
}

function drawFields(fields) {
  // Drawing them anew would take the focus from one that is being filled in.
  if (JSON.stringify(fields) === drawnFields) return;
  drawnFields = JSON.stringify(fields);
  const focused = document.activeElement.name;
  for (const name of Object.keys(typed)) {
    if (!fields.some((field) => field.name === name)) delete typed[name];
  }
  const isCount = ({name}) => name === "players";
  part("count").replaceChildren(...fields.filter(isCount).map(fieldFor));
  part("fields").replaceChildren(...fields.filter((field) => !isCount(field)).map(fieldFor));
  part("form").elements[focused]?.focus();
}

function rowFor(seat, number) {
  const name = make("input", {value: seat.name, ariaLabel: `Name in seat ${number}`});
  const kinds = Object.entries(KINDS).map(([kind, text]) => new Option(text, kind, false, kind === seat.kind));
  const kind = make("select", {ariaLabel: `Who plays seat ${number}`}, ...kinds);
  name.oninput = kind.oninput = () => Object.assign(seat, {name: name.value, kind: kind.value});
  return make("div", {}, `Seat ${number}`, kind, name);
}

function drawSeats(given) {
  const rows = part("seats").children;
  while (rows.length > given.length) rows[given.length].remove();
  for (const [number, {name, kind, usual}] of given.entries()) {
    seats[number] ??= {name, kind};
    if (!rows[number]) part("seats").append(rowFor(seats[number], number));
    rows[number].querySelector("input").placeholder = usual;
  }
}

// Draw Python's answer to a request for the form.
export function drawForm(answer) {
  if (answer.fields) drawFields(answer.fields);
  if (answer.seats) drawSeats(answer.seats);
}
