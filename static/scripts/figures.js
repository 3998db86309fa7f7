// Drives the figures of a page. All that they show comes from `crates/embed`, as text.
/* global assetText, loadProgram, paintInto */
/* exported bringFiguresToLife */

/** After a longer gap between two frames, in milliseconds, a figure goes on from where it was. */
const LONGEST_FRAME = 100;

/** @type {Map<string, Promise<any>>} */
const figurePrograms = new Map();

class Exhibit {
  isSeen = false;
  /** The request for the next frame, while there is one. */
  request = 0;
  /** What each part was last given, so that the page is touched only for a change. */
  shown = {};

  /**
   * @param {HTMLElement} element
   * @param {any} words
   */
  constructor(element, words) {
    this.element = element;
    this.words = words;
    this.room = element.querySelector(".room");
    this.isLive = element.dataset.figure === "live";
    this.isCalm = matchMedia("(prefers-reduced-motion: reduce)").matches;

    element.addEventListener("click", ({ target }) => this.act(target.closest("button")));
    element.addEventListener("input", ({ target }) => this.act(target));
    this.offerLinks();
    this.observers = [
      new IntersectionObserver((entries) => {
        this.isSeen = entries.at(-1).isIntersecting;
        this.wake();
      }),
      new ResizeObserver(() => this.wake()),
    ];
    for (const observer of this.observers) observer.observe(this.room);
    for (const controls of element.querySelectorAll("fieldset")) controls.disabled = false;
  }

  /** Its run is made when it is first wanted. */
  get player() {
    if (!this.made) {
      this.made = this.words.player(this.element.dataset.figure, "posed" in this.element.dataset);
      if (this.isLive && this.isCalm) this.made.act("pause", "");
    }
    return this.made;
  }

  /** @param {HTMLButtonElement | HTMLInputElement | null} control */
  act(control) {
    if (!control) return;
    this.player.act(control.name, control.value);
    // The button is about to be hidden.
    if (control.name === "cure") this.element.querySelector(`[name=cause][value=${control.value}]`).focus();
    this.wake();
  }

  /** A key, and the link below the figure, lead to the same moment in the Sandbox. */
  offerLinks() {
    const top = document.querySelector("meta[name=top]").content;
    const address = (link) => link && `${top}#/sandbox?s=${link}&lang=${document.documentElement.lang.slice(0, 2)}`;
    const where = ({ clientX, clientY }) => {
      const { left, top, width, height } = this.room.getBoundingClientRect();
      return [(clientX - left) / width, (clientY - top) / height];
    };
    const onward = this.element.querySelector(".onward");
    if (window !== parent) onward.target = "_blank";
    for (const type of ["pointerdown", "click"]) {
      onward.addEventListener(type, () => (onward.href = address(this.player.link()) ?? onward.href));
    }
    // A falling key has moved on by the time that the button is let go.
    let pressed;
    this.room.addEventListener("pointerdown", (event) => (pressed = address(this.player.link(...where(event)))));
    this.room.addEventListener("click", () => pressed && open(pressed, onward.target || "_self"));
    this.room.addEventListener("pointermove", (event) => {
      this.room.classList.toggle("on-key", this.player.is_key_at(...where(event)));
    });
  }

  wake() {
    if (this.isSeen && !this.request) this.request = requestAnimationFrame((now) => this.frame(now, now));
  }

  /**
   * @param {number} last
   * @param {number} now
   */
  frame(last, now) {
    this.request = 0;
    if (!this.isSeen) return;
    const speed = document.querySelector("select[name=speed]")?.value ?? 1;
    const passed = this.isCalm && !this.isLive ? Infinity : Math.min(now - last, LONGEST_FRAME) * speed;
    const hasMore = this.player.advance(passed);
    this.draw(hasMore);
    if (hasMore) this.request = requestAnimationFrame((next) => this.frame(now, next));
  }

  /** @param {boolean} isMoving */
  draw(isMoving) {
    const { player, element, room } = this;
    const find = (selector) => element.querySelector(selector);
    const update = (part, text, apply) => {
      if (text !== undefined && text !== this.shown[part]) apply((this.shown[part] = text));
    };
    update("picture", player.paint(room.clientWidth, room.clientHeight), (svg) => paintInto(room, svg));
    update("caption", player.caption(), (html) => (find(".caption").innerHTML = html));
    update("state", player.state(), (state) => this.showState(state.split(" ")));
    element.toggleAttribute("data-moving", isMoving);
    if (this.isLive) {
      // Its numbers change too often to be read aloud, so only a new sentence is.
      update("topic", player.topic(), () => (find(".announcement").textContent = find(".caption").textContent));
    } else {
      update("legend", player.legend(), (html) => (find(".legend").innerHTML = html));
    }
    if (!isMoving) room.ariaLabel = player.description();
  }

  /** @param {string[]} state */
  showState(state) {
    const all = (selector) => this.element.querySelectorAll(selector);
    this.element.ariaBusy = state.includes("busy");
    this.element.classList.toggle("paused", state.includes("paused"));
    for (const button of all("[name=cause]")) button.ariaPressed = state.includes(`cause-${button.value}`);
    for (const button of all("[name=cure]")) button.hidden = !state.includes(`cure-${button.value}`);
    for (const slider of all("[name=scrub]")) slider.value = -state.at(-1).replace("scrub-", "");
  }

  stop() {
    cancelAnimationFrame(this.request);
    for (const observer of this.observers) observer.disconnect();
    this.isSeen = false;
    this.made?.free();
  }
}

/** @returns {() => void} What stops them. */
function bringFiguresToLife() {
  const elements = [...document.querySelectorAll("[data-figure]")];
  if (elements.length === 0) return () => {};
  const language = document.documentElement.lang.slice(0, 2);
  const name = elements.every((element) => "basic" in element.dataset) ? "embed" : "embed-whole";
  if (!figurePrograms.has(name)) figurePrograms.set(name, loadProgram(name));
  const exhibits = Promise.all([figurePrograms.get(name), assetText(`embed.${language}.txt`)]).then(
    ([program, text]) => {
      const words = new program.Words(language, text);
      return elements.map((element) => new Exhibit(element, words));
    },
    () => {
      figurePrograms.delete(name);
      for (const element of elements) element.querySelector(".failure").hidden = false;
      return [];
    },
  );
  return () => exhibits.then((all) => all.forEach((exhibit) => exhibit.stop()));
}
