// The one dialog. It lives outside the messages, so no repaint can close an open menu or clear a form.

import { el } from "./dom.js";
import { withEmoji } from "./markdown.js";

const sheet = document.querySelector("#sheet");
let pressedOutside = false;

sheet.addEventListener("pointerdown", ({ target }) => (pressedOutside = target === sheet));
sheet.addEventListener("click", ({ target }) => target === sheet && pressedOutside && sheet.close());

export const closeSheet = () => sheet.close();

export function openSheet(title, body, look = "") {
  const close = el("button", { class: "close", "aria-label": "Close", click: closeSheet }, "×");
  sheet.className = look;
  sheet.replaceChildren(el("div", {}, el("header", {}, el("h2", {}, title), close), body));
  if (!sheet.open) sheet.showModal();
  sheet.scrollTop = 0;
  sheet.querySelector("input, select, .choice, .gilt")?.focus();
}

// One line of a list: a label, with its meaning beneath and perhaps an emoji or an avatar beside them.
export const choice = (label, description, click, icon) =>
  el(
    "button",
    { class: "choice", type: "button", click },
    icon && el("div", { class: "icon" }, icon),
    el("div", {}, el("b", {}, withEmoji(label)), description && el("p", {}, withEmoji(description))),
  );
