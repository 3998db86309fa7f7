// Puts a scene on the page. Most of one frame is the same as the last, and a new element costs far more to style than
// an old one to keep.
/* exported paintInto */

/** @type {WeakMap<Element, string[]>} */
const painted = new WeakMap();

/**
 * @param {Element} room
 * @param {string} svg As `keyfall_figures::svg` writes it, with each element of the scene on a line of its own.
 */
function paintInto(room, svg) {
  const lines = svg.split("\n").slice(0, -1);
  const before = painted.get(room);
  painted.set(room, lines);
  if (before?.[0] !== lines[0]) {
    room.innerHTML = svg.replaceAll("\n", "");
    return;
  }
  // The first line has the scene's size and its first element, which is the same in all.
  const elements = [...room.firstChild.children];
  const places = new Map(before.map((line, place) => [line, place]));
  let last = 0;
  let fresh = "";
  const catchUp = (place) => {
    for (const element of elements.slice(last + 1, place)) element.remove();
    if (fresh) elements[last].insertAdjacentHTML("afterend", fresh);
    last = place;
    fresh = "";
  };
  for (const line of lines.slice(1)) {
    if (places.get(line) > last) catchUp(places.get(line));
    else fresh += line;
  }
  catchUp(elements.length);
}
