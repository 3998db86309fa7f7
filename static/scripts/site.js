// What every page of the site runs first. The site's scripts are joined into one, in the page's head.
/* global bringFiguresToLife */
/* exported preferences, startPage */

const PREFERENCES = "keyfall.preferences";

/**
 * What the app has stored. Where storage is blocked or damaged, there is nothing.
 * @param {string} name
 * @returns {Record<string, any>}
 */
function stored(name) {
  try {
    return JSON.parse(localStorage.getItem(name)) ?? {};
  } catch {
    return {};
  }
}

function preferences() {
  return stored(PREFERENCES);
}

/** @param {MouseEvent} event */
function onClick({ target }) {
  if (target.matches("button[name=print]")) print();
  if (!target.matches("a.language")) return;
  try {
    localStorage.setItem(PREFERENCES, JSON.stringify({ ...preferences(), language: target.lang.slice(0, 2) }));
  } catch {
    // The link still leads to the other language.
  }
}

/**
 * Starts whatever the page in the body has that moves or remembers.
 * @returns {() => void} What stops it.
 */
function startPage() {
  const progress = stored("keyfall.progress");
  for (const mark of document.querySelectorAll("[data-solved]")) mark.hidden = !progress[mark.dataset.solved]?.solved;
  return bringFiguresToLife();
}

document.documentElement.classList.add("scripted");
if (typeof preferences().dark === "boolean") {
  document.documentElement.dataset.theme = preferences().dark ? "dark" : "light";
}
addEventListener("click", onClick);
// The top of the site has a router, which starts each page that it shows.
addEventListener("DOMContentLoaded", () => document.body.dataset.page || startPage());
