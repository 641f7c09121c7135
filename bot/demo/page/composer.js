// The box for slash commands: a list that narrows as you type, then a form for the command's options.

import { el } from "./dom.js";
import { choice, closeSheet, openSheet } from "./sheet.js";

const OPTION = { integer: 4, boolean: 5, user: 6, number: 10, file: 11 };
const LARGEST_FILE = 10 * 2 ** 20;

// `app` gives the current `commands()` and `users()`, and `ask(verb, args)`.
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
    const words = input.value.toLowerCase().replace(/^\s*\//, "").split(/\s+/).filter(Boolean);
    const found = Object.entries(app.commands()).filter(([name]) => words.every((word) => name.includes(word)));
    found.sort(([a], [b]) => (b === words.join(" ")) - (a === words.join(" ")) || a.localeCompare(b));
    const choices = found.map(([name, command]) => choice(`/${name}`, command.description, () => pick(name, command)));
    list.replaceChildren(...(choices.length ? choices : [el("p", {}, "No such command. Options come after you pick one.")]));
    list.hidden = false;
  };
  const pick = (name, command) => {
    input.value = "";
    list.hidden = true;
    if (command.options?.length) openSheet(`/${name}`, optionsForm(name, command, app));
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
  addEventListener("click", (event) => (list.hidden ||= !event.composedPath().includes(root)));
  root.append(list, input);
}

function optionsForm(name, command, app) {
  const problem = el("p", { class: "problem", role: "alert" });
  const form = el("form", { class: "options" }, el("p", {}, command.description));
  const values = async (options) => {
    const entries = await Promise.all(options.map(async (o) => [o.name, await read(o, form.elements.namedItem(o.name))]));
    return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
  };

  for (const option of command.options) {
    const input = inputFor(option, app.users());
    const title = el("b", {}, option.name, !option.required && el("i", {}, " optional"));
    form.append(el("label", {}, title, el("span", {}, option.description), input));
    if (!option.autocomplete) continue;
    const others = command.options.filter((other) => other !== option && other.type !== OPTION.file);
    const complete = async (typed) =>
      app.ask("complete", { command: name, option: option.name, typed, options: await values(others) });
    form.append(completions(input, complete));
  }
  form.append(problem, el("button", { class: "gilt" }, "Send"));
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if ([...form.elements].some((input) => input.files?.[0]?.size > LARGEST_FILE)) {
      problem.textContent = "Discord takes files of up to 10 MiB.";
      return;
    }
    if (form.inert) return;
    form.inert = true;
    const { error } = await app.ask("slash", { command: name, options: await values(command.options) }, { quiet: true });
    form.inert = false;
    if (error) problem.textContent = error;
    else if (form.isConnected) closeSheet();
  });
  return form;
}

function inputFor(option, users) {
  const common = { name: option.name, required: Boolean(option.required) };
  const choices =
    (option.type === OPTION.boolean && [[true, "True"], [false, "False"]]) ||
    (option.type === OPTION.user && Object.entries(users)) ||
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
    if (typed === input.value) list.replaceChildren(...result.map((item) => choice(item.name, "", () => accept(item))));
  };
  input.addEventListener("focus", refresh);
  input.addEventListener("input", () => {
    delete input.dataset.chosen;
    refresh();
  });
  return list;
}
