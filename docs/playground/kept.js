// What outlasts a reload: a game and an edited code for each name, and the page's address.
// Every tab shares the store. So a tab writes a value only if it has seen the one that is there.

const FORMAT = 2; // Format 1, of release 0.3.0, is the bare value.
const RENAMED = {QuixoVariant: "Quixo", VariantState: "QuixoState", VariantAction: "QuixoAction"};
const NOT_OPTIONS = ["game", "seed", "h", "q"]; // The last two belong to the theme's search.
const prefix = `playground ${location.pathname} `;

const seen = new Map(); // For each key, the stored text that this tab's own value is based on.
const unsaved = new Map(); // For each key, any value that the browser refused to store.

// A browser may forbid storage, or have none left. Play goes on all the same.
function storedText(key) {
  try {
    return localStorage.getItem(prefix + key);
  } catch {
    return null;
  }
}

function fromFormat1(key, value) {
  const upgraded = (code) => code.replace(/\w+/g, (word) => (Object.hasOwn(RENAMED, word) ? RENAMED[word] : word));
  if (key.startsWith("code ")) return value && upgraded(value);
  return value?.source ? {...value, source: {...value.source, code: upgraded(value.source.code)}} : value;
}

export const isUnsaved = (key) => unsaved.has(key);

// Whether another tab has stored a value since this tab last took or stored one.
export const isBehind = (key, text = storedText(key)) => text !== null && text !== seen.get(key);

// Return the newest value.
export function kept(key) {
  if (unsaved.has(key) && !isBehind(key)) return unsaved.get(key);
  try {
    const stored = JSON.parse(storedText(key));
    return stored?.format === FORMAT ? stored.value : fromFormat1(key, stored);
  } catch {
    return null;
  }
}

// Return the newest value, and a function to call once the page shows it. Only from then on may
// this tab replace it.
export function newest(key) {
  const text = storedText(key);
  function accept() {
    if (isBehind(key, text)) unsaved.delete(key);
    seen.set(key, text);
  }
  return {value: kept(key), accept};
}

// Return the newest value, for a caller that shows or replaces it at once.
export function take(key) {
  const {value, accept} = newest(key);
  accept();
  return value;
}

// Store a value and return true. Or return false, if that would overwrite another tab's work.
export function keep(key, value) {
  const [stored, text] = [storedText(key), JSON.stringify({format: FORMAT, value})];
  if (isBehind(key, stored) && stored !== text) return false;
  try {
    localStorage.setItem(prefix + key, text);
    seen.set(key, text);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
  return true;
}

export function readAddress() {
  const query = new URLSearchParams(location.search);
  const typed = Object.fromEntries([...query].filter(([name]) => !NOT_OPTIONS.includes(name)));
  return {game: query.get("game"), seed: query.get("seed"), typed};
}

export function writeAddress({game, typed, seed}) {
  // Only a seed that the reader chose is shown, since it tells every roll to come.
  const shown = readAddress().seed === seed ? {seed} : {};
  history.replaceState(null, "", `?${new URLSearchParams({game, ...typed, ...shown})}`);
}
