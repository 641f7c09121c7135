// The part of Discord's markdown that bots use. `names` holds `users` and `channels`, by id.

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
};
const relative = new Intl.RelativeTimeFormat("en");

export function fromNow(timestamp) {
  const seconds = Math.round(timestamp - Date.now() / 1000);
  const [unit, size] = UNITS.find(([, size]) => Math.abs(seconds) >= size * 1.5) ?? UNITS.at(-1);
  return relative.format(Math.round(seconds / size), unit);
}

function time(timestamp, style = "f") {
  if (style === "R") return el("time", { "data-until": timestamp }, fromNow(timestamp));
  return el("time", {}, new Date(timestamp * 1000).toLocaleString("en-GB", DATE_STYLES[style]));
}

// A link to a Discord message leads to that message here.
export function link(url, attributes, ...children) {
  const [, channel, message] = url.match(/^https:\/\/discord\.com\/channels\/(?:\d+|@me)\/(\d+)(?:\/(\d+))?$/) ?? [];
  if (channel) return el("a", { ...attributes, href: "#", "data-channel": channel, "data-jump": message }, children);
  if (!/^https?:\/\//.test(url)) return el("span", attributes, children);
  return el("a", { ...attributes, href: url, title: url, target: "_blank", rel: "noopener noreferrer" }, children);
}

function channelMention(id, names, jump) {
  const label = `#${names.channels[id] ?? "unknown"}`;
  return el("a", { class: "mention", href: "#", "data-channel": id, "data-jump": jump }, label);
}

const wrap =
  (tag, attributes = {}) =>
  (match, names) =>
    el(tag, attributes, inline(match[1], names));

const SPANS = [
  [/\\([^\p{L}\p{N}\s])/uy, (match) => match[1]],
  [/(`{1,2})(.+?)\1/sy, (match) => el("code", {}, match[2])],
  [/<@!?(\d+)>/y, (match, names) => el("span", { class: "mention" }, `@${names.users[match[1]] ?? "unknown"}`)],
  [/<#(\d+)>/y, (match, names) => channelMention(match[1], names)],
  [/<\/([\w -]+):\d+>/y, (match) => el("span", { class: "mention" }, `/${match[1]}`)],
  [/<t:(\d{1,12})(?::([tTdDfFR]))?>/y, (match) => time(match[1], match[2])],
  [
    /\[((?:\\.|[^[\]\\])+)\]\(<?(https?:\/\/[^\s)>]+)>?\)/y,
    (match, names) => link(match[2], {}, inline(match[1], names)),
  ],
  [/https:\/\/discord\.com\/channels\/\d+\/(\d+)\/(\d+)/y, (match, names) => channelMention(match[1], names, match[2])],
  [/<(https?:\/\/[^\s>]+)>/y, (match) => link(match[1], {}, match[1])],
  [/https?:\/\/[^\s<]+[^\s<.,:;"')\]]/y, (match) => link(match[0], {}, match[0])],
  [/\*\*((?:\\.|[^\\])+?)\*\*(?!\*)/sy, wrap("strong")],
  [/__((?:\\.|[^\\])+?)__(?!_)/sy, wrap("u")],
  [/\*(?=\S)((?:\*\*|\\.|[^*\\])+?)(?<=\S)\*(?!\*)/sy, wrap("em")],
  [/(?<!\w)_((?:\\.|[^_\\])+?)_(?!\w)/sy, wrap("em")],
  [/~~((?:\\.|[^\\])+?)~~/sy, wrap("s")],
  [/\|\|((?:\\.|[^\\])+?)\|\|/sy, wrap("span", { class: "spoiler", tabindex: 0 })],
];

const BLOCKS = [
  [/```(?:\w*\n)?(.+?)\n?```\n?/sy, (match) => el("pre", {}, match[1])],
  [/-# +(.+)\n?/y, wrap("small")],
  [/#{1,3} +(.+)\n?/y, wrap("h4")],
  [/(?:> .*\n?)+/y, (match, names) => el("blockquote", {}, markdown(match[0].replace(/^> /gm, ""), names))],
  [/ *[-*] +(.+)\n?/y, wrap("div", { class: "item", "data-mark": "•" })],
  [
    / *(\d+\.) +(.+)\n?/y,
    (match, names) => el("div", { class: "item", "data-mark": match[1] }, inline(match[2], names)),
  ],
  [/(?=[^])(.*)\n?/y, wrap("div", { class: "line" })],
];

// At each position the first rule that matches wins, and a character that none matches is plain text.
function parse(rules, text, names) {
  const nodes = [];
  for (let at = 0; at < text.length;) {
    let [node, length] = [text[at], 1];
    for (const [pattern, build] of rules) {
      pattern.lastIndex = at;
      const match = pattern.exec(text);
      if (match?.[0]) {
        [node, length] = [build(match, names), match[0].length];
        break;
      }
    }
    if (typeof node === "string" && typeof nodes.at(-1) === "string") nodes[nodes.length - 1] += node;
    else nodes.push(node);
    at += length;
  }
  return nodes;
}

export const inline = (text, names) => parse(SPANS, text, names);
export const markdown = (text, names) => parse(BLOCKS, text, names);
