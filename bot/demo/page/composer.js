// The box for slash commands: a list that narrows as you type, then a form for the command's options.

import { el } from "./dom.js";
import { choice, closeSheet, openSheet } from "./sheet.js";

const OPTION = { integer: 4, boolean: 5, user: 6, role: 8, number: 10, file: 11 };
const OPTION_NAME = /\s+([a-z_-]+):\s*/;
const LARGEST_FILE = 10 * 2 ** 20;

// `app` gives the current `commands()`, the `names()` of users and roles, and `ask(verb, args)`.
// Returns a function that types a command into the box.
export function mountComposer(root, app) {
  const list = el("div", { class: "suggestions", hidden: true });
  const input = el("input", {
    placeholder: "Type / for commands",
    "aria-label": "Command",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
  });

  const suggest = () => {
    const [typed] = input.value.split(OPTION_NAME);
    const words = typed
      .toLowerCase()
      .split(/[\s/]+/)
      .filter(Boolean);
    const found = Object.entries(app.commands()).filter(([name]) => words.every((word) => name.includes(word)));
    found.sort(([a], [b]) => (b === words.join(" ")) - (a === words.join(" ")) || a.localeCompare(b));
    const choices = found.map(([name, command]) => choice(`/${name}`, app.describe(command), () => pick(name, command)));
    list.replaceChildren(...(choices.length ? choices : [el("p", {}, "No such command.")]));
    list.hidden = false;
    list.scrollTop = 0;
  };
  const pick = (name, command) => {
    const [, ...typed] = input.value.trim().split(OPTION_NAME);
    input.value = "";
    list.hidden = true;
    if (command.options?.length) openSheet(`/${name}`, prefill(optionsForm(name, command, app), typed));
    else app.ask("slash", { command: name, options: {} });
  };

  input.addEventListener("input", suggest);
  input.addEventListener("click", suggest);
  root.addEventListener("keydown", (event) => {
    const stops = [...list.querySelectorAll("button"), input];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) stops.at((stops.indexOf(event.target) + step) % stops.length).focus();
    else if (event.key === "Escape") list.hidden = true;
    else if (event.key === "Enter" && event.target === input && input.value.trim()) stops[0].click();
    else return;
    event.preventDefault();
  });
  addEventListener("click", (event) => (list.hidden ||= !event.composedPath().includes(root)), true);
  root.append(list, input);
  return (command) => {
    input.value = `/${command} `;
    input.focus();
    suggest();
  };
}

function optionsForm(name, command, app) {
  const problem = el("p", { class: "problem", role: "alert" });
  const form = el("form", { class: "options" }, el("p", {}, app.describe(command)), problem);
  const complain = (text) => {
    problem.textContent = text;
    problem.scrollIntoView({ block: "center" });
  };
  const values = async (options) => {
    const entries = await Promise.all(
      options.map(async (o) => [o.name, await read(o, form.elements.namedItem(o.name))]),
    );
    return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
  };

  for (const option of command.options) {
    const input = inputFor(option, app.names());
    const title = el("b", {}, option.name, !option.required && el("i", {}, " optional"));
    form.append(el("label", {}, title, el("span", {}, app.describe(option)), input));
    if (!option.autocomplete) continue;
    const others = command.options.filter((other) => other !== option && other.type !== OPTION.file);
    const complete = async (typed) =>
      app.ask("complete", { command: name, option: option.name, typed, options: await values(others) });
    form.append(completions(input, complete));
  }
  form.append(el("footer", {}, el("button", { class: "gilt" }, "Send")));
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if ([...form.elements].some((input) => input.files?.[0]?.size > LARGEST_FILE)) {
      return complain("Discord takes files of up to 10 MiB.");
    }
    if (form.inert) return;
    form.inert = true;
    const { error } = await app.ask(
      "slash",
      { command: name, options: await values(command.options) },
      { quiet: true },
    );
    form.inert = false;
    if (error) complain(error);
    else if (form.isConnected) closeSheet();
  });
  return form;
}

// Takes options typed as on Discord, `deck:combined games:2`, as names and values in turn.
function prefill(form, typed) {
  const unusable = [];
  for (let at = 0; at < typed.length; at += 2) {
    const [name, value] = typed.slice(at, at + 2);
    const input = form.elements.namedItem(name);
    const listed = [...(input?.options ?? [])].find(
      ({ text }) => text.toLowerCase() === value.toLowerCase().replace(/^@/, ""),
    );
    if (input && input.type !== "file") input.value = listed?.value ?? value;
    if (!input?.value) unusable.push(`${name}:${value}`);
  }
  if (unusable.length) form.querySelector(".problem").textContent = `Left out: ${unusable.join(", ")}`;
  return form;
}

function inputFor(option, { users, roles }) {
  const common = { name: option.name, required: Boolean(option.required) };
  const choices =
    (option.type === OPTION.boolean && [
      [true, "True"],
      [false, "False"],
    ]) ||
    (option.type === OPTION.user && Object.entries(users)) ||
    (option.type === OPTION.role && Object.entries(roles)) ||
    (option.choices?.length && option.choices.map(({ name, value }) => [value, name]));
  if (choices) {
    const listed = [["", "—"], ...choices].map(([value, label]) => el("option", { value: String(value) }, label));
    return el("select", common, listed);
  }
  if (option.type === OPTION.file) return el("input", { ...common, type: "file" });
  if (option.type === OPTION.integer || option.type === OPTION.number) {
    const step = option.type === OPTION.integer ? 1 : "any";
    return el("input", { ...common, type: "number", step, min: option.min_value, max: option.max_value });
  }
  return el("input", { ...common, autocomplete: "off", minlength: option.min_length, maxlength: option.max_length });
}

async function read(option, input) {
  if (input.value === "") return undefined;
  const value = input.dataset.chosen ?? input.value;
  if (option.type === OPTION.boolean) return value === "true";
  if (option.type === OPTION.integer || option.type === OPTION.number) return Number(value);
  if (option.type !== OPTION.file) return value;
  const reader = new FileReader();
  await new Promise((resolve) => {
    reader.addEventListener("loadend", resolve);
    reader.readAsDataURL(input.files[0]);
  });
  return { name: input.files[0].name, data: reader.result?.split(",")[1] ?? "" };
}

function completions(input, complete) {
  const list = el("div", { class: "completions" });
  const accept = ({ name, value }) => {
    input.value = name;
    input.dataset.chosen = value;
    list.replaceChildren();
  };
  const refresh = async () => {
    const typed = input.value;
    const { result = [] } = await complete(typed);
    if (typed !== input.value) return;
    list.replaceChildren(...result.map((item) => choice(item.name, "", () => accept(item))));
    if (document.activeElement === input) list.scrollIntoView({ block: "nearest" });
  };
  input.addEventListener("focus", refresh);
  input.addEventListener("input", () => {
    delete input.dataset.chosen;
    refresh();
  });
  return list;
}
