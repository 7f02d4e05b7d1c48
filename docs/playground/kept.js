// What outlasts a reload: a game and an edited code for each name, and the page's address.

const prefix = `playground ${location.pathname} `;
const NOT_OPTIONS = ["game", "seed", "h", "q"]; // The last two belong to the theme's search.

export let isForgetful = false;

// A browser may forbid storage, or have none left. Play goes on all the same.
export function keep(key, value) {
  try {
    localStorage.setItem(prefix + key, JSON.stringify(value));
    isForgetful = false;
  } catch {
    isForgetful = true;
  }
}

export function kept(key) {
  try {
    return JSON.parse(localStorage.getItem(prefix + key));
  } catch {
    return null;
  }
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
