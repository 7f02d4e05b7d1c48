// What the theme lacks: exact matches in search, examples that run when copied, tables that fit a
// phone, and the repository's address in commands.

const siteRoot = new URL(".", import.meta.url);
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

// Search. The theme's index splits names into words, so a name's own entry may come late or never.

async function namedEntries() {
  const {docs} = await (await fetch(new URL("search/search_index.json", siteRoot))).json();
  const entries = docs.filter(({location}) => /^(api\/\w+|errors)\/#/.test(location));
  return entries.map(({location, text}) => ({location, text, name: location.split("#")[1]}));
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

function resultFor({location, name, text}) {
  const summary = new DOMParser().parseFromString(text, "text/html").querySelector("p")?.textContent;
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
    const all = await (entries ??= namedEntries());
    const query = box.value.trim().replace(/\(\)$/, "");
    list.replaceChildren(...(query ? entriesFor(query, all) : []).map(resultFor));
  }
  box.addEventListener("input", update);
  box.addEventListener("focus", update);
  box.form.addEventListener("reset", () => list.replaceChildren());
  if (box.value) update(); // The theme has already filled it from ?q= in the address.
}

// Copying. The theme's button takes `data-copy` if it is there.

// Return the statements of a >>> session. One that is shown to fail is made to print its error.
function runnable(session) {
  const statements = session.matchAll(/^>>> (.*(?:\n\.\.\.(?: .*)?$)*)(\nTraceback )?/gm);
  return [...statements]
    .map(([, typed, fails]) => {
      const code = typed.replace(/^\.\.\. ?/gm, "");
      if (!fails) return code;
      return `try:\n${code.replace(/^/gm, "    ")}\nexcept Exception as error:\n    print(error)`;
    })
    .join("\n");
}

function copyOnlyCode() {
  for (const code of document.querySelectorAll("pre > code")) {
    if (code.textContent.startsWith(">>> ")) code.dataset.copy = runnable(code.textContent);
  }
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

putExactMatchesFirst();
copyOnlyCode();
fillInAddress();
stackWideTables();
addEventListener("load", stackWideTables);
addEventListener("resize", stackWideTables);
