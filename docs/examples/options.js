// Builds form fields from the JSON Schema of a game's options, `describe(name).schema`.
// It knows no game. Titles and names may come from strangers, so none of them is set as HTML.

const LONGEST_RANGE_TO_LIST = 20;

export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

const isOfType = (schema, type) => [schema.type].flat().includes(type);
const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);
const upTo = (count) => [...Array(count).keys()];

// Return each option's schema by name, with those of any game that an option names.
export function optionsIn(schema, values) {
  const applies = (condition) =>
    Object.entries(condition.if.properties).every(([name, wanted]) => values[name] === wanted.const);
  const further = (schema.allOf ?? []).filter(applies).map(({then}) => then.properties);
  const all = Object.entries(Object.assign({}, schema.properties, ...further));
  return Object.fromEntries(all.filter(([, option]) => option !== false));
}

// Return the values that differ from their defaults, adjusted to the number of seats. That number
// is the option `players`, or in a game without that option `knownSeats`.
export function fitted(schema, values, knownSeats) {
  const players = values.players ?? schema.properties.players?.default;
  const seatCount = Number.isInteger(players) ? players : knownSeats;
  const result = {};
  for (const [name, option] of Object.entries(optionsIn(schema, values))) {
    let value = values[name];
    if (option["x-per-seat"] && Array.isArray(value)) value = resized(option, value, seatCount);
    const isSeatGone = option.format === "seat" && value >= seatCount;
    if (value !== undefined && !isSeatGone && !isSame(value, option.default)) result[name] = value;
  }
  return result;
}

const resized = (schema, list, length) =>
  upTo(length).map((place) => (place < list.length ? list[place] : firstValue(schema.items, place)));

// Return the value with which a new item of a list starts. Neighbors get different ones.
function firstValue(schema, place) {
  if (schema.anyOf?.length) return schema.anyOf[place % schema.anyOf.length].const;
  if (schema.items) {
    const length = schema.minItems ?? 0;
    return upTo(length).map((inner) => firstValue(schema.items, place * length + inner));
  }
  if (isOfType(schema, "boolean")) return false;
  if (!isOfType(schema, "integer") && !isOfType(schema, "number")) return "";
  const {minimum = 0, maximum = Infinity} = schema;
  return minimum + (place % (maximum - minimum + 1));
}

function choicesOf(schema, seats) {
  const {anyOf, format, minimum, maximum} = schema;
  const isShortRange = isOfType(schema, "integer") && maximum - minimum <= LONGEST_RANGE_TO_LIST;
  let choices = anyOf;
  if (format === "seat") choices = seats.map((title, seat) => ({const: seat, title}));
  else if (isShortRange) choices ??= upTo(maximum - minimum + 1).map((n) => ({const: minimum + n}));
  const lacksNull = isOfType(schema, "null") && choices?.every((choice) => choice.const !== null);
  return lacksNull ? [{const: null, title: "None"}, ...choices] : choices;
}

function menu(choices, value, set) {
  const isListed = choices.some((choice) => isSame(choice.const, value));
  const all = isListed ? choices : [...choices, {const: value}];
  const items = all.map((each) => new Option(each.title ?? each.const, each.const, false, isSame(each.const, value)));
  const select = make("select", {}, ...items);
  select.oninput = () => set(all[select.selectedIndex].const);
  return select;
}

function textBox(schema, value, set) {
  const isNumber = isOfType(schema, "integer") || isOfType(schema, "number");
  const isText = [schema.type].flat().every((type) => type === "string" || type === "null");
  const input = make("input", {
    value: typeof value === "string" ? value : JSON.stringify(value ?? undefined) ?? "",
    placeholder: schema.default === null ? "none" : (schema.default ?? ""),
    inputMode: isNumber && !isOfType(schema, "string") ? "decimal" : "text",
    spellcheck: false,
    autocapitalize: "off",
  });
  input.oninput = () => {
    const text = input.value.trim();
    if (!text) return set("default" in schema ? schema.default : "");
    try {
      set(isText ? text : JSON.parse(text));
    } catch {
      set(text); // The game's own error then says what is wrong with it.
    }
  };
  return input;
}

// Return the control for one value. It calls `set` with each new value.
function control(schema, value, set, seats, label) {
  if (schema.items) return list(schema, value, set, seats, label);
  const choices = choicesOf(schema, seats);
  let input;
  if (choices) input = menu(choices, value, set);
  else if (!isOfType(schema, "boolean")) input = textBox(schema, value, set);
  else input = make("input", {type: "checkbox", checked: value, oninput: () => set(input.checked)});
  return Object.assign(input, {ariaLabel: label});
}

function list(schema, given, set, seats, label) {
  const element = make("div", {className: "list"});
  const length = schema["x-per-seat"] ? seats.length : schema.maxItems;
  let items = Array.isArray(given) ? given : null;

  function replace(changed) {
    set((items = changed));
    draw();
    element.dispatchEvent(new Event("change", {bubbles: true}));
    element.querySelector(":scope > button:last-child")?.focus();
  }
  const button = (text, changed, ariaLabel = `${text}: ${label}`) =>
    make("button", {type: "button", ariaLabel, onclick: () => replace(changed())}, text);

  function row(item, place) {
    const name = schema["x-per-seat"] ? seats[place] : place + 1;
    const setItem = (value) => set((items = items.with(place, value)));
    const parts = [control(schema.items, item, setItem, seats, `${label}, ${name}`)];
    if (schema["x-per-seat"]) parts.unshift(make("span", {}, name));
    if (!length) parts.push(button("Remove", () => items.toSpliced(place, 1), `Remove ${label}, ${name}`));
    return make("div", {className: "item"}, ...parts);
  }

  function draw() {
    element.replaceChildren(...(items ?? []).map(row));
    if (items && isOfType(schema, "null")) element.append(button("Reset", () => null));
    if (!items || !length) {
      const longer = () => resized(schema, items ?? [], length ?? (items?.length ?? 0) + 1);
      element.append(button(items ? "Add" : "Choose", longer));
    }
  }
  draw();
  return element;
}

// Return the field for one option. `seats` has the players' names, and `set` gets each new value.
function fieldFor(name, schema, given, set, seats) {
  let value = given === undefined ? schema.default : given;
  const about = make("small", {}, schema.description);
  if (!schema.properties && !schema.items) {
    const input = Object.assign(control(schema, value, set, seats, schema.title), {name});
    return make("label", {className: input.type === "checkbox" ? "flag" : ""}, schema.title, input, about);
  }
  const group = make("fieldset", {name}, make("legend", {}, schema.title), about);
  if (!schema.properties) group.append(control(schema, value, set, seats, schema.title));
  for (const [key, part] of Object.entries(schema.properties ?? {})) {
    const setPart = (changed) => set((value = {...schema.default, ...value, [key]: changed}));
    group.append(fieldFor(key, part, value[key], setPart, seats));
  }
  return group;
}

// Return a field for each option. Groups come last, since they are long and seldom changed.
export function fieldsFor(schema, values, set, seats) {
  const options = Object.entries(optionsIn(schema, values));
  options.sort(([, one], [, other]) => Boolean(one.properties) - Boolean(other.properties));
  return options.map(([name, option]) => {
    const field = fieldFor(name, option, values[name], (value) => set(name, value), seats);
    field.dataset.option = name;
    return field;
  });
}
