// The sheet that a menu opens: its own options, or the members or roles that `view` names.

import { el } from "./dom.js";
import { avatar } from "./message.js";
import { choice, closeSheet, openSheet } from "./sheet.js";

const MEMBER_MENU = 5;

export function openMenu(menu, view, choose) {
  const { min_values: fewest = 1, max_values: most = 1 } = menu;
  const options = menu.options ?? namedOptions(menu, view);
  const chosen = new Set(options.filter((option) => option.default).map((option) => option.value));
  const finish = (values) => {
    closeSheet();
    choose(values);
  };
  const done = most > 1 && el("button", { class: "gilt", click: () => finish([...chosen]) }, "Select");
  const mark = () => {
    lines.forEach((line, at) => (line.ariaPressed = chosen.has(options[at].value)));
    if (done) done.disabled = chosen.size < fewest || chosen.size > most;
  };
  const tap = (value) => {
    if (!done) return finish([value]);
    if (!chosen.delete(value)) chosen.add(value);
    mark();
  };
  const lines = options.map(({ label, description, value, emoji }) =>
    choice(label, description, () => tap(value), menu.type === MEMBER_MENU ? avatar(label) : emoji?.name),
  );
  mark();
  const body = [el("div", { class: "choices" }, lines), done && el("footer", {}, done)];
  openSheet(menu.placeholder || "Make a selection", body, "menu-sheet");
}

function namedOptions({ type, default_values: defaults = [] }, view) {
  const names = Object.entries(type === MEMBER_MENU ? view.users : view.roles);
  return names.map(([value, label]) => ({ value, label, default: defaults.some(({ id }) => id === value) }));
}
