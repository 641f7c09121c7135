// Building and updating elements. Text only ever becomes text nodes, so nothing that a message holds can run.

export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  element.append(...children.flat(Infinity).filter(Boolean));
  return element;
}

const identity = (node) => `${node.nodeName} ${node.dataset?.key ?? node.classList?.[0] ?? ""}`;

// Make `parent` hold `wanted`, keeping the nodes it already has, and with them focus, selection and loaded pictures.
export function patch(parent, wanted) {
  const spare = new Map();
  for (const node of parent.childNodes) spare.set(identity(node), [...(spare.get(identity(node)) ?? []), node]);
  const kept = wanted.map((node) => update(spare.get(identity(node))?.shift(), node));
  for (const node of [...spare.values()].flat()) node.remove();
  kept.forEach((node, index) => {
    if (parent.childNodes[index] !== node) parent.insertBefore(node, parent.childNodes[index] ?? null);
  });
}

function update(old, fresh) {
  if (!old || old.isEqualNode(fresh)) return old ?? fresh;
  if (old.nodeType === Node.TEXT_NODE) {
    old.data = fresh.data;
    return old;
  }
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  patch(old, [...fresh.childNodes]);
  return old;
}

// Gives a function that asks for `paint`, which then waits while a finger or the mouse is down: a button that moved
// or was replaced between press and release would lose the click.
export function betweenPresses(paint) {
  const CLICK_FOLLOWS_WITHIN = 150;
  let pressed = false;
  let wanted = false;
  let timer;
  const flush = () => {
    if (pressed || !wanted) return;
    wanted = false;
    paint();
  };
  const releaseAfter = (delay) => () => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      pressed = false;
      flush();
    }, delay);
  };
  const press = ({ target }) => {
    clearTimeout(timer);
    pressed = Boolean(target.closest?.(".messages"));
    flush();
  };
  addEventListener("pointerdown", press, true);
  addEventListener("pointerup", releaseAfter(CLICK_FOLLOWS_WITHIN), true);
  for (const type of ["click", "pointercancel", "contextmenu", "blur"]) addEventListener(type, releaseAfter(0));
  return () => {
    wanted = true;
    flush();
  };
}
