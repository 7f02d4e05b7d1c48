// The form in which the reader chooses a game, its options, and who sits where.
import {fieldsFor, fitted, optionsIn} from "../examples/options.js";
import {about, isTutorial, showCode, source} from "./games.js";
import {make, part} from "./page.js";

const KINDS = {person: "Person", strong: "Strong bot", easy: "Easy bot"};
const USUAL_NAME = /^(Player|Bot)( \d+)?$/;

let typed = {}; // Only what the reader changed, so that the rest follows the game's defaults.
let schema = null;
let values = {}; // The options in `typed`, as data.
let seats = [];
let names = ["Player", "Bot"];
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

function setValues(changed) {
  if (changed.players !== values.players) drawnFields = ""; // Other values may change with it.
  values = fitted(schema, changed, names.length);
  const asText = (each) => (typeof each === "string" ? each : JSON.stringify(each));
  typed = Object.fromEntries(Object.entries(values).map(([key, each]) => [key, asText(each)]));
}

function drawFields() {
  // Drawing them anew would take the focus from one that is being filled in.
  const wanted = JSON.stringify([optionsIn(schema, values), names]);
  if (wanted === drawnFields) return;
  drawnFields = wanted;
  const focused = document.activeElement.name;
  const fields = fieldsFor(schema, values, (name, value) => setValues({...values, [name]: value}), names);
  const isCount = (field) => ["players", "seating"].includes(field.dataset.option);
  part("count").replaceChildren(...fields.filter(isCount));
  part("fields").replaceChildren(...fields.filter((field) => !isCount(field)));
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
  if (answer.seats) {
    drawSeats(answer.seats);
    names = answer.seats.map(({name, usual}) => name.trim() || usual);
  }
  if (answer.schema) {
    schema = answer.schema;
    setValues(answer.values); // This drops any text from the address that is no option of this game.
    drawFields();
  }
}
