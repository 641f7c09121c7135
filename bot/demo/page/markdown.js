// The part of Discord's markdown that bots use. `view` holds the names of `users`, `roles` and `channels`
// by id, and may hold the time as `now`, in seconds.

import { el } from "./dom.js";

const UNITS = [
  ["day", 86400],
  ["hour", 3600],
  ["minute", 60],
  ["second", 1],
];
const DATE_STYLES = {
  t: { timeStyle: "short" },
  T: { timeStyle: "medium" },
  d: { dateStyle: "short" },
  D: { dateStyle: "long" },
  f: { dateStyle: "long", timeStyle: "short" },
  F: { dateStyle: "full", timeStyle: "short" },
  s: { dateStyle: "short", timeStyle: "short" },
  S: { dateStyle: "short", timeStyle: "medium" },
};
const DATE_FORMATS = Object.fromEntries(
  Object.entries(DATE_STYLES).map(([style, options]) => [style, new Intl.DateTimeFormat(undefined, options)]),
);
const relative = new Intl.RelativeTimeFormat();
// Discord also draws as emoji the symbols that a browser would leave as text, such as a bare heart.
const EMOJI = /([#*\d]\uFE0F?\u20E3|\p{RI}{2}|(?![#*\d©®™])\p{Emoji}(?:\uFE0F|\p{EMod}|\u200D\p{Emoji})*)/u;

export const timeOfDay = (date) => DATE_FORMATS.t.format(date);

export const withEmoji = (text) =>
  text.split(EMOJI).map((part, at) => (at % 2 ? el("span", { class: "emoji" }, part) : part));

export const isOnlyEmoji = (text) => text.split(EMOJI).every((part, at) => at % 2 || !part.trim());

export function fromNow(timestamp, now = Date.now() / 1000) {
  const seconds = Math.round(timestamp - now);
  const [unit, size] = UNITS.find(([, size]) => Math.abs(seconds) >= size * 1.5) ?? UNITS.at(-1);
  return relative.format(Math.round(seconds / size), unit);
}

function time(view, timestamp, style = "f") {
  if (style === "R") return el("time", { "data-until": timestamp }, fromNow(timestamp, view.now));
  return el("time", {}, DATE_FORMATS[style].format(timestamp * 1000));
}

// A link to a Discord message leads to that message here.
export function link(url, attributes, ...children) {
  const [, channel, message] = url.match(/^https:\/\/discord\.com\/channels\/(?:\d+|@me)\/(\d+)(?:\/(\d+))?$/) ?? [];
  if (channel) return el("a", { ...attributes, href: "#", "data-channel": channel, "data-jump": message }, children);
  if (!/^https?:\/\//.test(url)) return el("span", attributes, children);
  return el("a", { ...attributes, href: url, title: url, target: "_blank", rel: "noopener noreferrer" }, children);
}

function channelMention(id, view, jump) {
  return mention({ "data-channel": id, "data-jump": jump }, `#${view.channels[id] ?? "unknown"}${jump ? " › 💬" : ""}`);
}

// Not a button, which could not break across lines as the words around it do.
const mention = (attributes, label) => el("a", { class: "mention", href: "#", ...attributes }, label);

const wrap =
  (tag, attributes = {}) =>
  (match, view) =>
    el(tag, attributes, inline(match[1], view));

const SPANS = [
  [/\\([^\p{L}\p{N}\s])/uy, (match) => match[1]],
  [/(`{1,2})(.+?)\1/sy, (match) => el("code", {}, match[2])],
  [/<@!?(\d+)>/y, (match, view) => mention({ "data-user": match[1] }, `@${view.users[match[1]] ?? "unknown-user"}`)],
  [/<@&(\d+)>/y, (match, view) => el("span", { class: "mention" }, `@${view.roles[match[1]] ?? "unknown-role"}`)],
  [/@(?:everyone|here)/y, (match) => el("span", { class: "mention" }, match[0])],
  [/<#(\d+)>/y, (match, view) => channelMention(match[1], view)],
  [/<\/([\p{L}\p{N}_ -]+):\d+>/uy, (match) => mention({ "data-command": match[1] }, `/${match[1]}`)],
  [/<t:(\d{1,12})(?::([tTdDfFsSR]))?>/y, (match, view) => time(view, match[1], match[2])],
  [
    /\[((?:\\.|[^[\]\\])+)\]\(<?(https?:\/\/[^\s)>]+)>?\)/y,
    (match, view) => link(match[2], {}, inline(match[1], view)),
  ],
  [/https:\/\/discord\.com\/channels\/\d+\/(\d+)(?:\/(\d+))?/y, ([, id, jump], view) => channelMention(id, view, jump)],
  [/<(https?:\/\/[^\s>]+)>/y, (match) => link(match[1], {}, match[1])],
  [/https?:\/\/[^\s<]+[^\s<.,:;"')\]]/y, (match) => link(match[0], {}, match[0])],
  [/\*\*((?:\\.|[^\\])+?)\*\*(?!\*)/sy, wrap("strong")],
  [/__((?:\\.|[^\\])+?)__(?!_)/sy, wrap("u")],
  [/\*(?=\S)((?:\*\*|\\.|[^*\\])+?)(?<=\S)\*(?!\*)/sy, wrap("em")],
  [/(?<!\w)_((?:\\.|[^_\\])+?)_(?!\w)/sy, wrap("em")],
  [/~~((?:\\.|[^\\])+?)~~/sy, wrap("s")],
  [/\|\|((?:\\.|[^\\])+?)\|\|/sy, wrap("span", { class: "spoiler", tabindex: 0 })],
];

const quote = (text, view) => el("blockquote", {}, markdown(text, view));

function item([, indent, number, text], view) {
  const mark = number ?? (indent ? "◦" : "•");
  return el("div", { class: indent ? "item inner" : "item", "data-mark": mark }, inline(text, view));
}

const BLOCKS = [
  [/```(?:\w*\n)?(.+?)\n?```\n?/sy, (match) => el("pre", {}, match[1])],
  [/-# +(.+)\n?/y, wrap("small")],
  [/(#{1,3}) +(.+)\n?/y, ([, marks, text], view) => el("h4", { class: `level-${marks.length}` }, inline(text, view))],
  [/>>> (.+)/sy, (match, view) => quote(match[1], view)],
  [/(?:> .*\n?)+/y, (match, view) => quote(match[0].replace(/^> /gm, ""), view)],
  [/( *)(?:[-*]|(\d+\.)) +(.+)\n?/y, item],
  [/(?=[^])(.*)\n?/y, wrap("div", { class: "line" })],
];

// At each position the first rule that matches wins, and a character that none matches is plain text.
function parse(rules, text, view) {
  const nodes = [];
  for (let at = 0; at < text.length;) {
    let [node, length] = [text[at], 1];
    for (const [pattern, build] of rules) {
      pattern.lastIndex = at;
      const match = pattern.exec(text);
      if (match?.[0]) {
        [node, length] = [build(match, view), match[0].length];
        break;
      }
    }
    if (typeof node === "string" && typeof nodes.at(-1) === "string") nodes[nodes.length - 1] += node;
    else nodes.push(node);
    at += length;
  }
  return nodes;
}

export const inline = (text, view) =>
  parse(SPANS, text, view).map((node) => (typeof node === "string" ? withEmoji(node) : node));
export const markdown = (text, view) => parse(BLOCKS, text, view);
