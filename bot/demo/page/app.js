// A small viewer of Discord messages: one channel and your DMs, live. It knows no game.

import { mountComposer } from "./composer.js";
import { connect } from "./connection.js";
import { betweenPresses, el, patch } from "./dom.js";
import { fromNow } from "./markdown.js";
import { drawMessage, labelOf } from "./message.js";
import { choice, closeSheet, openSheet } from "./sheet.js";

const $ = (selector) => document.querySelector(selector);
const PANES = ["channel", "dm"];
const NOTICE_MILLISECONDS = 5000;

const state = {};
const messages = new Map();
const dismissed = new Set();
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
  const notice = Object.assign($("#notice"), { textContent: text, hidden: false });
  clearTimeout(noticeTimer);
  if (!lasting) noticeTimer = setTimeout(() => (notice.hidden = true), NOTICE_MILLISECONDS);
}

function onNews({ messages: changed = [], ...news }) {
  const before = state.panes;
  Object.assign(state, news);
  for (const message of changed) messages.set(message.id, message);
  for (const pane of PANES) {
    const { id, order } = state.panes[pane];
    const grew = before?.[pane].id === id && order.some((message) => !before[pane].order.includes(message));
    if (grew && document.body.dataset.front !== pane) $(`.switch [data-pane=${pane}]`).classList.add("unread");
    if (before?.[pane].id !== id) scrollToEnd(pane);
  }
  sessionStorage.player = state.users[state.me];
  sessionStorage.channel = state.panes.channel.id;
  repaint();
}

function paint() {
  const listed = new Set(PANES.flatMap((pane) => state.panes[pane].order));
  for (const id of messages.keys()) if (!listed.has(id)) messages.delete(id);
  const channels = Object.fromEntries(state.channels.map(({ id, name }) => [id, name]));
  const view = { me: state.me, users: state.users, channels, busy };
  for (const pane of PANES) {
    const shown = state.panes[pane].order.filter((id) => !dismissed.has(id));
    const drawn = shown.map((id) => drawMessage(messages.get(id), view));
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
    const [title, ...rest] = about.split(": ");
    return el(
      "div",
      { class: "game", "data-game": game },
      el("h3", {}, title),
      el("p", {}, el("code", {}, `/${game}`), ` ${rest.join(": ")}`),
      el("button", { class: "gilt", "data-play": "computers" }, "Play the computer"),
      el("button", { class: "plain", "data-play": "lobby" }, "Open a lobby"),
    );
  });
  const hint = "To play a friend, open a lobby and join it from a second tab: each tab is another player.";
  return el("div", { class: "games" }, games, el("p", {}, hint));
}

// The panes scroll from their foot, where 0 is the newest message.
const scrollToEnd = (pane) => ($(`#${pane} .scroll`).scrollTop = 0);

function bringForward(pane) {
  document.body.dataset.front = pane;
  $(`.switch [data-pane=${pane}]`).classList.remove("unread");
}

async function use(message, control, value) {
  const key = `${message} ${control}`;
  busy.add(key);
  repaint();
  await ask("use", { message, control, value });
  busy.delete(key);
  repaint();
}

// What was drawn, which may be a moment older than what has been received.
function openMenu(message, button) {
  const { control, options } = button.dataset;
  const choices = JSON.parse(options).map((option) =>
    choice(labelOf(option), option.description, () => {
      closeSheet();
      use(message, control, option.value);
    }),
  );
  openSheet(button.textContent, el("div", { class: "choices" }, choices));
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

addEventListener("click", (event) => {
  const target = event.target.closest("button, a, .picture");
  if (!target) return;
  const data = target.dataset;
  const message = target.closest("[data-message]")?.dataset.message;
  if (data.options) openMenu(message, target);
  else if (data.control) use(message, data.control);
  else if (data.emoji) ask("react", { message, emoji: data.emoji, present: target.ariaPressed !== "true" });
  else if (data.channel) goTo(data.channel, data.jump);
  else if (data.pane) bringForward(data.pane);
  else if (data.play) play(target.closest("[data-game]").dataset.game, data.play === "computers");
  else if (target.matches(".picture")) openSheet("Picture", el("img", { src: target.src, alt: target.alt }), "wide");
  else if ("dismiss" in data) {
    dismissed.add(message);
    repaint();
  } else return;
  event.preventDefault();
});

$("#new-game").addEventListener("click", () => state.games && openSheet("New game", gameList()));
$("#player").addEventListener("change", ({ target }) => ask("become", { name: state.users[target.value] }));
$("#channels").addEventListener("change", ({ target }) => ask("look", { channel: target.value }));

for (const pane of PANES) {
  mountComposer($(`#${pane} .composer`), {
    commands: () => state.commands?.[pane] ?? {},
    users: () => state.users,
    ask: (verb, args, options) => {
      scrollToEnd(pane);
      return ask(verb, { pane, ...args }, options);
    },
  });
}

const tick = betweenPresses(() => {
  for (const time of document.querySelectorAll("[data-until]")) time.firstChild.data = fromNow(time.dataset.until);
});
setInterval(tick, 500);
