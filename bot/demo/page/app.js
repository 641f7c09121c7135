// A small viewer of Discord messages: one channel and your DMs, live. It knows no game.

import { mountComposer } from "./composer.js";
import { connect } from "./connection.js";
import { betweenPresses, el, patch } from "./dom.js";
import { fromNow } from "./markdown.js";
import { openMenu } from "./menu.js";
import { avatar, drawMessage } from "./message.js";
import { choice, closeSheet, openSheet } from "./sheet.js";

const $ = (selector) => document.querySelector(selector);
const PANES = ["channel", "dm"];
const NOTICE_MILLISECONDS = 5000;
const NEAR_THE_END = 24;
const HELP = "parlour help";

const state = {};
const messages = new Map();
const typeCommand = {};
const busy = new Set();
let jumpTo = null;
let noticeTimer;

const repaint = betweenPresses(paint);
const request = connect(
  { player: sessionStorage.player ?? "", channel: sessionStorage.channel ?? "" },
  { onNews, onClose: () => notify("The demo has stopped. Start it again, then reload this page.", { lasting: true }) },
);

async function ask(verb, args, { quiet = false } = {}) {
  const answer = await request(verb, args);
  if (answer.error && !quiet) notify(answer.error);
  return answer;
}

function notify(text, { lasting = false } = {}) {
  const notice = Object.assign($("#notice"), { textContent: text });
  // Shown anew, it comes above an open sheet.
  notice.togglePopover(false);
  notice.togglePopover(true);
  clearTimeout(noticeTimer);
  if (!lasting) noticeTimer = setTimeout(() => notice.togglePopover(false), NOTICE_MILLISECONDS);
}

function onNews({ messages: changed = [], ...news }) {
  const before = state.panes;
  Object.assign(state, news);
  for (const message of changed) messages.set(message.id, message);
  for (const pane of PANES) {
    const { id, order } = state.panes[pane];
    const grew = before?.[pane].id === id && order.some((message) => !before[pane].order.includes(message));
    if (grew && document.body.dataset.front !== pane) markUnread(pane, true);
    if (grew && !atEnd(pane)) $(`#${pane} .newer`).hidden = false;
    if (before?.[pane].id !== id) {
      scrollToEnd(pane);
      markUnread(pane, false);
    }
  }
  sessionStorage.player = state.users[state.me];
  sessionStorage.channel = state.panes.channel.id;
  repaint();
}

// A DM has no roles, and no members but you and the bot.
function names(pane = "channel") {
  if (pane === "dm") return { users: { [state.me]: state.users[state.me], ...state.bot }, roles: {} };
  return { users: { ...state.users, ...state.bot }, roles: state.roles };
}

function paint() {
  const listed = new Set(PANES.flatMap((pane) => state.panes[pane].order));
  for (const id of messages.keys()) if (!listed.has(id)) messages.delete(id);
  const channels = Object.fromEntries(state.channels.map(({ id, name }) => [id, name]));
  const view = { me: state.me, ...names(), channels, busy };
  for (const pane of PANES) {
    const drawn = state.panes[pane].order.map((id) => drawMessage(messages.get(id), view));
    patch($(`#${pane} .messages`), drawn.length ? drawn : [emptyPane(pane)]);
    $(`#${pane} .composer`).hidden = Object.keys(state.commands[pane]).length === 0;
  }
  const places = state.channels.map(({ id, name, thread }) => [id, `${thread ? "↳" : "#"} ${name}`]);
  fill($("#channels"), places, state.panes.channel.id);
  fill($("#player"), Object.entries(state.users), state.me);
  document.title = `${state.users[state.me]} · Midnight Parlour demo`;
  const target = $(`[data-message="${jumpTo}"]`);
  if (target) {
    target.scrollIntoView({ block: "nearest" });
    jumpTo = null;
  }
}

function fill(select, entries, selected) {
  patch(
    select,
    entries.map(([value, label]) => el("option", { value, "data-key": value }, label)),
  );
  if (select.dataset.selected !== selected) select.value = select.dataset.selected = selected;
}

function emptyPane(pane) {
  if (pane === "dm") return el("p", { class: "empty" }, "Your cards and your turns will arrive here.");
  if (state.channels[0].id !== state.panes.channel.id) return el("p", { class: "empty" }, "Nothing here yet.");
  return el("div", { class: "welcome" }, el("h2", {}, "Take a seat"), gameList());
}

function gameList() {
  const games = Object.entries(state.games).map(([game, about]) => {
    const [title, ...rest] = about.split(/\s?: /);
    return el(
      "div",
      { class: "game", "data-game": game },
      el("h3", {}, title),
      el("p", {}, el("code", {}, `/${game}`), ` ${rest.join(": ")}`),
      el("button", { class: "plain", "data-play": "computers" }, "Play the computer"),
      el("button", { class: "plain", "data-play": "lobby" }, "Open a lobby"),
    );
  });
  const hint = "To play a friend, open a lobby and join it from a second tab: each tab is another player.";
  const learn = el("button", { class: "gilt", "data-learn": true }, "Learn to play");
  return el("div", { class: "games" }, learn, games, el("p", {}, hint));
}

// The panes scroll from their foot, where 0 is the newest message.
const atEnd = (pane) => $(`#${pane} .scroll`).scrollTop > -NEAR_THE_END;

function scrollToEnd(pane) {
  $(`#${pane} .scroll`).scrollTop = 0;
  $(`#${pane} .newer`).hidden = true;
}

function askIn(pane, verb, args, options) {
  scrollToEnd(pane);
  return ask(verb, { pane, ...args }, options);
}

const markUnread = (pane, unread) => $(`.switch [data-pane=${pane}]`).classList.toggle("unread", unread);

function bringForward(pane) {
  sessionStorage.front = document.body.dataset.front = pane;
  markUnread(pane, false);
  $(`#${pane} .newer`).hidden ||= atEnd(pane);
}

async function use(message, control, values) {
  const key = `${message} ${control}`;
  busy.add(key);
  repaint();
  await ask("use", { message, control, values });
  busy.delete(key);
  repaint();
}

function openMembers() {
  const members = Object.entries(state.users).map(([id, name]) =>
    choice(name, "", () => openMember("channel", id), avatar(name)),
  );
  openSheet("Members", el("div", { class: "choices" }, members));
}

function openLanguages() {
  const languages = [...state.locales].sort().map((locale) => {
    const name = new Intl.DisplayNames(locale, { type: "language" }).of(locale);
    const speak = () => {
      closeSheet();
      ask("speak", { locale });
    };
    return choice(name[0].toUpperCase() + name.slice(1), "", speak, locale === state.locale ? "✓" : " ");
  });
  openSheet("Your app's language", el("div", { class: "choices" }, languages));
}

function openMember(pane, member) {
  const commands = state.memberCommands[pane].map((command) =>
    choice(command, "", () => {
      closeSheet();
      askIn(pane, "member-command", { command, member });
    }),
  );
  const none = el("p", { class: "none" }, "The bot has no commands for a member here.");
  openSheet(names().users[member] ?? "Unknown user", el("div", { class: "choices" }, commands.length ? commands : none));
}

function offerCommand(pane, command) {
  if (command in state.commands[pane]) typeCommand[pane](command);
  else notify(`/${command} cannot be used here.`);
}

async function goTo(channel, message) {
  jumpTo = message;
  const pane = channel === state.panes.dm.id ? "dm" : "channel";
  bringForward(pane);
  if (pane === "channel") await ask("look", { channel });
  repaint();
}

function play(game, computers) {
  closeSheet();
  bringForward("channel");
  ask("play", { game, computers });
}

function learn() {
  closeSheet();
  bringForward("channel");
  askIn("channel", "slash", { command: HELP, options: {} });
}

addEventListener("click", (event) => {
  const target = event.target.closest("button, a, .picture");
  if (!target) return;
  const data = target.dataset;
  const message = target.closest("[data-message]")?.dataset.message;
  const pane = target.closest(".pane")?.id;
  // A menu opens as it was drawn, which may be a moment older than what has been received.
  const { control } = data;
  if (data.menu) openMenu(JSON.parse(data.menu), names(pane), (values) => use(message, control, values));
  else if (control) use(message, control);
  else if (data.emoji) ask("react", { message, emoji: data.emoji, present: target.ariaPressed !== "true" });
  else if (data.channel) goTo(data.channel, data.jump);
  else if (data.command) offerCommand(pane, data.command);
  else if (data.user) openMember(pane, data.user);
  else if (data.pane) bringForward(data.pane);
  else if (data.play) play(target.closest("[data-game]").dataset.game, data.play === "computers");
  else if ("learn" in data) learn();
  else if ("dismiss" in data) ask("dismiss", { message });
  else if (target.matches(".newer")) scrollToEnd(pane);
  else if (target.matches(".picture")) openSheet("Picture", el("img", { src: target.src, alt: target.alt }), "wide");
  else return;
  event.preventDefault();
});

$("#members").addEventListener("click", () => state.users && openMembers());
$("#language").addEventListener("click", () => state.locales && openLanguages());
$("#new-game").addEventListener("click", () => state.games && openSheet("New game", gameList()));
$("#player").addEventListener("change", ({ target }) => ask("become", { name: state.users[target.value] }));
$("#channels").addEventListener("change", ({ target }) => ask("look", { channel: target.value }));

for (const pane of PANES) {
  typeCommand[pane] = mountComposer($(`#${pane} .composer`), {
    commands: () => state.commands?.[pane] ?? {},
    names: () => names(pane),
    describe: (part) => part.description_localizations?.[state.locale] ?? part.description,
    ask: (...request) => askIn(pane, ...request),
  });
  $(`#${pane} .scroll`).addEventListener("scroll", () => ($(`#${pane} .newer`).hidden ||= atEnd(pane)));
}

bringForward(sessionStorage.front ?? "channel");

const tick = betweenPresses(() => {
  for (const time of document.querySelectorAll("[data-until]")) time.firstChild.data = fromNow(time.dataset.until);
});
setInterval(tick, 500);
