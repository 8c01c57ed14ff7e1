// Making elements. Strings only ever become text nodes, so a label can never be markup.

export const $ = (selector) => document.querySelector(selector);

/** `h("button.plain", {onclick}, "Text")`. The attributes are optional. */
export const h = (spec, ...rest) => build((tag) => document.createElement(tag), spec, rest);

export const svg = (spec, ...rest) =>
  build((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag), spec, rest);

function build(create, spec, rest) {
  const [tag, ...classes] = spec.split(".");
  const element = create(tag);
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "class") classes.push(...[value].flat());
    else if (name === "style") Object.assign(element.style, value);
    else if (name.startsWith("aria-") && value != null) element.setAttribute(name, value);
    else if (value != null && value !== false)
      element.setAttribute(name, value === true ? "" : value);
  }
  element.classList.add(...classes.filter(Boolean));
  element.append(...present(rest));
  return element;
}

const present = (children) => children.flat(Infinity).filter((child) => child);

/** Replace an element's content. Focus and scrolling pass to the parts with the same `data-key`. */
export function fill(element, ...children) {
  const keyed = () => [...element.querySelectorAll("[data-key]")];
  const hadFocus = element.contains(document.activeElement);
  const focused = hadFocus && document.activeElement.dataset.key;
  const scrolled = keyed().filter((part) => part.scrollTop || part.scrollLeft);
  const places = new Map(
    scrolled.map((part) => [part.dataset.key, [part.scrollLeft, part.scrollTop]]),
  );
  element.replaceChildren(...present(children));
  for (const part of keyed()) {
    if (places.has(part.dataset.key)) part.scrollTo(...places.get(part.dataset.key));
  }
  element.querySelectorAll("[data-arrows]").forEach(chooseTabStop);
  if (hadFocus) {
    const same = keyed().find((part) => part.dataset.key === focused);
    (same ?? element.querySelector("[tabindex='0'], button"))?.focus({ preventScroll: true });
  }
}

const stopsOf = (group) => [...group.querySelectorAll("button, [role=button]")];

/** A group marked `data-arrows` is one stop for Tab, and the arrow keys move within it. */
function chooseTabStop(group) {
  const stops = stopsOf(group);
  const chosen =
    stops.find((stop) => stop === document.activeElement) ??
    stops.find((stop) => stop.getAttribute("aria-current") === "true") ??
    stops[0];
  for (const stop of stops) stop.tabIndex = stop === chosen ? 0 : -1;
}

const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

function nextStop(group, from, key) {
  const stops = stopsOf(group);
  if (key === "Home" || key === "End") return stops.at(key === "Home" ? 0 : -1);
  const [dx, dy] = DIRECTIONS[key];
  if (group.dataset.arrows !== "plane") return stops[stops.indexOf(from) + dx + dy];
  const centre = (stop) => {
    const box = stop.getBoundingClientRect();
    return [box.x + box.width / 2, box.y + box.height / 2];
  };
  const [x, y] = centre(from);
  const effort = (stop) => {
    const [u, v] = centre(stop);
    const ahead = (u - x) * dx + (v - y) * dy;
    return ahead > 1 ? ahead + 2 * Math.abs((u - x) * dy + (v - y) * dx) : Infinity;
  };
  const reachable = stops.filter((stop) => effort(stop) < Infinity);
  return reachable.sort((a, b) => effort(a) - effort(b))[0] ?? stops[stops.indexOf(from) + dx + dy];
}

document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  const group = target.closest("[data-arrows]");
  if (!group || event.altKey || event.ctrlKey || event.metaKey) return;
  if (key in DIRECTIONS || key === "Home" || key === "End") {
    nextStop(group, target, key)?.focus();
    chooseTabStop(group);
  } else if ((key === "Enter" || key === " ") && target.matches("[role=button]")) {
    target.dispatchEvent(new MouseEvent("click"));
  } else return;
  event.preventDefault();
});

const ruler = document.createElement("canvas").getContext("2d");

export function textWidth(text, size, weight = 400) {
  ruler.font = `${weight} ${size}px ${getComputedStyle(document.body).fontFamily}`;
  return ruler.measureText(text).width;
}

/** How much larger than 16 px the page's text is. Drawings grow with it. */
export const pageScale = () => parseFloat(getComputedStyle(document.documentElement).fontSize) / 16;
