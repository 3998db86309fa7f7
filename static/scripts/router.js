// The top of the site is the home page, and with a fragment such as #/sandbox it is the app.
/* global assetAddress, assetText, loadProgram, preferences, sayItNeverStarted, startPage */
/* exported route */

const LANGUAGES = { en: "en", zh: "zh-Hans" };

/** What stops the page or the app that is showing. */
let stopShowing = () => {};
/** Counts the routes taken, so that one which has been overtaken does nothing. */
let routes = 0;
/** @type {Promise<any> | undefined} */
let appProgram;
let isAppOpen = false;

/**
 * The page of the site that a fragment stands for, under a language's folder. For the app's, there is none.
 * @param {string} fragment
 */
function sitePath(fragment) {
  const route = /^#?\/*([\w/-]*)(.?)/.exec(fragment);
  const path = route[1].replace(/\/+$/, "").toLowerCase();
  const [section, name] = path.split("/");
  const figures = document.body.dataset.figures.split(" ");
  if (path === "home" || (path === "" && ["", "?"].includes(route[2]))) return "home/";
  if (path === "read") return "";
  const isKnown =
    ["interview", "myths", "cheatsheet"].includes(path) || (section === "figure" && figures.includes(name));
  return isKnown || findTemplate(`en/${path}/`) ? `${path}/` : undefined;
}

/** @param {string} page */
function findTemplate(page) {
  return document.querySelector(`template[data-page="${page}"]`);
}

/** @param {string} fragment */
function languageOf(fragment) {
  const asked = [fragment, location.search].map((text) => /[?&]lang=(\w+)/.exec(text)?.[1]);
  const shown = isAppOpen ? document.documentElement.lang : undefined;
  const tags = [asked[0], shown, asked[1], preferences().language, ...navigator.languages];
  return tags.map((tag) => tag?.slice(0, 2).toLowerCase()).find((code) => code in LANGUAGES) ?? "en";
}

/**
 * @param {string} language
 * @param {HTMLTemplateElement} template
 */
function showPage(language, template) {
  const root = document.documentElement;
  root.lang = LANGUAGES[language];
  delete root.dataset.mode;
  document.title = template.dataset.title;
  document.body.replaceChildren(template.content.cloneNode(true));
  setStyles(false);
  scrollTo(0, 0);
  stopShowing = startPage();
}

/** @param {boolean} forApp */
function setStyles(forApp) {
  document.documentElement.classList.remove("leaving");
  document.getElementById("site-style").media = forApp ? "not all" : "all";
  document.getElementById("app-style")?.setAttribute("media", forApp ? "all" : "not all");
}

function loadAppStyle() {
  return new Promise((onload, onerror) => {
    const link = { id: "app-style", rel: "stylesheet", href: assetAddress("app.css"), media: "not all" };
    document.head.append(Object.assign(document.createElement("link"), link, { onload, onerror }));
  });
}

/**
 * @param {number} turn
 * @param {string} language
 */
async function showApp(turn, language) {
  // The app asks for its words only once it is running. They can be on their way before that.
  if (!appProgram) assetText(`words.${language}.txt`).catch(() => {});
  document.documentElement.classList.add("leaving");
  appProgram ??= Promise.all([loadProgram("keyfall-web"), loadAppStyle()]);
  const [program] = await appProgram.catch((error) => sayItNeverStarted(error) ?? []);
  if (!program || turn !== routes) return;
  setStyles(true);
  scrollTo(0, 0);
  const app = program.open();
  isAppOpen = true;
  stopShowing = () => app.close();
}

/** The page that the body came with, to come back to. */
function keepHome() {
  const home = document.createElement("template");
  Object.assign(home.dataset, { page: "en/home/", title: document.title });
  home.content.append(...[...document.querySelectorAll("body > :not(script)")].map((part) => part.cloneNode(true)));
  document.head.append(home);
}

/** @param {string} fragment */
function route(fragment) {
  if (!findTemplate("en/home/")) keepHome();
  const path = sitePath(fragment);
  if (path === undefined && isAppOpen) return;
  const language = languageOf(fragment);
  const template = findTemplate(`${language}/${path}`);
  const turn = ++routes;
  stopShowing();
  stopShowing = () => {};
  isAppOpen = false;
  if (path === undefined) showApp(turn, language);
  else if (template) showPage(language, template);
  else location.replace(`${language}/${path}`);
}

// The home page must not flash past on the way to another.
if (/^#\/*(?!home)\w/.test(location.hash)) document.documentElement.classList.add("leaving");
// The app may write its own address before this is heard, so the event's is the one to go by.
addEventListener("hashchange", ({ newURL }) => route(new URL(newURL).hash));
