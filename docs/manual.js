// What the theme lacks: exact matches in search, examples that run when copied, tables and headings
// that fit a phone, and the repository's address in commands.

const siteRoot = new URL(".", import.meta.url);
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
const parsed = (html) => new DOMParser().parseFromString(html, "text/html").body;
const plain = (html) => parsed(html).textContent;

// Search. The theme's index splits names into words, so a name's own entry may come late or never.

async function indexedEntries() {
  const {docs} = await (await fetch(new URL("search/search_index.json", siteRoot))).json();
  const isNamed = ({location}) => /^(api\/\w+|errors)\/#/.test(location);
  const isGame = ({location}) => /^games\/[\w-]+\/(#(qwixx|quixo)-.*)?$/.test(location);
  return {
    games: docs.filter(isGame).map(({location, text, title}) => ({location, text, name: plain(title)})),
    named: docs.filter(isNamed).map(({location, text}) => ({location, text, name: location.split("#")[1]})),
    headings: docs.filter((doc) => !isNamed(doc)).map(({location, text, title}) => ({location, text, name: plain(title)})),
  };
}

// The sections whose headings hold a phrase. In the theme's search, its "a" would match every word in A.
function headingsWith(phrase, headings) {
  const words = (text) => text.toLowerCase().match(/\w+/g)?.filter((word) => !/^(an?|the|your|my)$/.test(word)) ?? [];
  const wanted = words(phrase);
  return wanted.length < 2 ? [] : headings.filter(({name}) => words(name).join(" ").includes(wanted.join(" "))).slice(0, 3);
}

// The game that a query names, with or without its family: "longo" or "qwixx-big-points".
function gamesCalled(query, games) {
  const key = (text) => text.toLowerCase().replace(/\W|_/g, "").replace(/^(qwixx|quixo)(?=.)/, "");
  return games.filter(({name}) => key(name) === key(query));
}

// The entries for a code, a dotted name or the end of one. A field that has no entry of its own, or
// an inherited member, leads to its class.
function entriesFor(query, entries) {
  const endingIn = (wanted, spelled) =>
    entries.filter(({name}) => spelled(`.${name}`).endsWith(spelled(`.${wanted}`)));
  const [asTyped, inAnyCase] = [(text) => text, (text) => text.toLowerCase()];
  const owner = query.match(/^(.*[A-Z]\w*)\.\w+$/)?.[1];
  const named = endingIn(query, asTyped);
  // Qwixx and Quixo share names, and only one of them may have an entry for the member.
  const owners = endingIn(owner, asTyped).filter(({name}) => !named.some((e) => e.name.startsWith(`${name}.`)));
  const found = named.length || owners.length ? [...named, ...owners] : endingIn(query, inAnyCase);
  // Of two names of one length, Qwixx's comes first.
  return found.sort((a, b) => a.name.length - b.name.length || b.name.localeCompare(a.name)).slice(0, 3);
}

// The entries for the error codes in a longer query, such as "error not-your-turn". A code of one
// word may be ordinary English, so it counts only beside "error" or "code".
function codesAmong(query, entries) {
  const words = query.toLowerCase().replaceAll("_", "-").match(/[\w-]+/g) ?? [];
  const isAboutErrors = words.some((word) => /(error|code)s?$/.test(word));
  const wanted = words.filter((word) => isAboutErrors || word.includes("-"));
  return entries.filter(({location, name}) => location.startsWith("errors/") && wanted.includes(name));
}

function resultFor({location, name, text}) {
  const summary = parsed(text).querySelector("p")?.textContent;
  const article = make("article", {className: "md-search-result__article md-typeset"});
  article.dataset.mdScore = "Infinity"; // Enter opens the result with the highest score.
  article.append(make("h2", {textContent: name}), summary ?? "");
  const link = make("a", {href: new URL(location, siteRoot), className: "md-search-result__link"});
  link.tabIndex = -1;
  link.append(article);
  const item = make("li", {className: "md-search-result__item"});
  item.append(link);
  return item;
}

function putExactMatchesFirst() {
  const box = document.querySelector("[data-md-component=search-query]");
  const list = make("ol", {className: "md-search-result__list exact-matches", role: "presentation"});
  document.querySelector(".md-search-result__meta").after(list);
  let entries;
  async function update() {
    const {games, named, headings} = await (entries ??= indexedEntries());
    const query = box.value.replace(/['"`‘’“”]|\(\)/g, "").trim();
    const asCode = query.replace(/[\s_]+/g, "-");
    const tries = [entriesFor(query, named), entriesFor(asCode, named), codesAmong(query, named), headingsWith(query, headings)];
    const [game, others] = [gamesCalled(query, games), tries.find(({length}) => length) ?? []];
    // "longo" means the game, and "LONGO" the constant.
    const found = query === query.toUpperCase() ? [...others, ...game] : [...game, ...others];
    const once = new Map(found.map((entry) => [entry.location, entry]));
    list.replaceChildren(...[...once.values()].map(resultFor));
  }
  box.addEventListener("input", update);
  box.addEventListener("focus", update);
  box.form.addEventListener("reset", () => list.replaceChildren());
  if (box.value) update(); // The theme has already filled it from ?q= in the address.
}

// On a phone the open search holds the page still, so a link within the page would go nowhere.
function followResultsOnThisPage() {
  document.querySelector(".md-search-result").addEventListener("click", async (event) => {
    const link = event.target.closest("a");
    if (link?.href.split("#")[0] !== location.href.split("#")[0]) return;
    const toggle = document.getElementById("__search");
    if (toggle.checked) toggle.click();
    while ("mdScrolllock" in document.body.dataset) await new Promise(requestAnimationFrame);
    document.getElementById(link.hash.slice(1))?.scrollIntoView();
  });
}

// Copying. The theme's button takes `data-copy` if it is there.

// Return a statement of a >>> session as one that shows the page's result from a file too.
function showingItsResult(code, result) {
  if (result.startsWith("Traceback ")) {
    return `try:\n${code.replace(/^/gm, "    ")}\nexcept Exception as error:\n    print(error)`;
  }
  if (!result || /^print\(|:\n/.test(code)) return code;
  const [, value, comment] = code.match(/^(.*?)(  # [^\n]*)?$/s);
  return `print(repr(${result.startsWith("(") ? `(${value})` : value}))${comment ?? ""}`;
}

function statementsOf(session) {
  return session
    .split(/^>>> /m)
    .slice(1)
    .map((step) => step.match(/^(.*(?:\n\.\.\.(?: .*)?$)*)([^]*)/m))
    .map(([, typed, result]) => showingItsResult(typed.replace(/^\.\.\. ?/gm, ""), result.trim()))
    .join("\n");
}

// At Python's prompt an empty line ends a block. So each block needs one after it, and none inside.
function fitForThePrompt(code) {
  const closed = `${code.trimEnd()}\n`.replace(/^( .*\n)(?=\w)(?!(else|elif|except|finally)\b)/gm, "$1\n");
  const filled = closed.replace(/\n(\n+)( +)/g, (_, empty, indent) => `\n${`${indent}\n`.repeat(empty.length)}${indent}`);
  return /^ .*\n(?![^])/m.test(filled) ? `${filled}\n` : filled;
}

function copyCodeThatRuns() {
  for (const code of document.querySelectorAll(".language-python code, .language-pycon code")) {
    const text = code.textContent;
    code.dataset.copy = fitForThePrompt(text.startsWith(">>> ") ? statementsOf(text) : text);
  }
  // The theme would trim the empty line at the end, but not from a button's own text.
  function giveButtonItsText({target}) {
    const copy = target.closest("pre:has(.md-code__nav)")?.querySelector("code").dataset.copy;
    if (copy) target.closest("[data-md-type=copy]")?.setAttribute("data-clipboard-text", copy);
  }
  addEventListener("click", giveButtonItsText, {capture: true});
}

// Tables. One that is too wide becomes a list of rows, in which each cell has its column's name.

function stackWideTables() {
  for (const table of document.querySelectorAll(".md-typeset table:not(.highlighttable)")) {
    table.removeAttribute("data-stacked");
    const room = table.closest(".md-typeset").clientWidth;
    if (Math.max(table.scrollWidth, table.offsetWidth) <= room + 2) continue;
    const names = [...table.querySelectorAll("th")].map((heading) => heading.textContent);
    for (const cell of table.querySelectorAll("td")) cell.dataset.column = names[cell.cellIndex];
    table.dataset.stacked = "";
  }
}

// Headings. A dotted name in the API reference is one long word, which a phone would break anywhere.

function breakNamesAtDots() {
  for (const name of document.querySelectorAll(".doc-heading .doc-object-name")) {
    const parts = name.textContent.split(/(?<=\.)/);
    name.replaceChildren(...parts.flatMap((part) => [part, make("wbr")]));
  }
}

// The repository's address. The theme links to it if `repo_url` is set in mkdocs.yml.

function fillInAddress() {
  const address = document.querySelector("a.md-source")?.getAttribute("href");
  for (const code of document.querySelectorAll("pre > code")) {
    const walker = document.createTreeWalker(code, NodeFilter.SHOW_TEXT);
    const texts = [];
    while (walker.nextNode()) texts.push(walker.currentNode);
    for (const text of texts.filter(({data}) => data.includes("REPOSITORY_URL"))) {
      const [before, after] = text.data.split("REPOSITORY_URL");
      text.replaceWith(before, address ?? make("mark", {textContent: "REPOSITORY_URL"}), after);
    }
  }
  if (address) document.querySelector(".admonition.placeholder")?.remove();
}

// Each part runs on its own, so that one which does not fit the theme's markup spares the others.
const hasMaterialsSearch = document.querySelector(".md-search-result") !== null; // Zensical has its own.
const forSearch = hasMaterialsSearch ? [putExactMatchesFirst, followResultsOnThisPage] : [];
for (const part of [...forSearch, copyCodeThatRuns, fillInAddress, stackWideTables, breakNamesAtDots]) queueMicrotask(part);
addEventListener("load", stackWideTables);
addEventListener("resize", stackWideTables);
