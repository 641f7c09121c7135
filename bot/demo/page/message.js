// Draws one Discord message. Controls carry data attributes and no listeners, so that they can be patched in place.
// `view` holds what markdown needs, the viewer's id as `me`, and the controls that are `busy`.

import { el } from "./dom.js";
import { inline, isOnlyEmoji, link, markdown, timeOfDay, withEmoji } from "./markdown.js";

const BUTTON = 2;
const THREAD_CREATED = 18;
const BUTTON_STYLES = { 1: "primary", 2: "secondary", 3: "success", 4: "danger", 5: "secondary" };

const labelOf = (item) => [item.emoji?.name, item.label].filter(Boolean).join(" ");

export const avatar = (name) => el("span", { class: "avatar", "aria-hidden": "true" }, [...name][0]);

export function drawMessage(message, view) {
  const attributes = { "data-key": message.id, "data-message": message.id };
  if (message.type === THREAD_CREATED) {
    // The notice gives only a name, so it means the last thread of that name to have been made before it.
    const made = (id) => view.channels[id] === message.content && BigInt(id) < BigInt(message.id);
    const thread = Object.keys(view.channels).findLast(made);
    const text = `${message.author.username} started a thread: `;
    return el("article", { ...attributes, class: "system" }, text, inline(`<#${thread ?? 0}>`, view));
  }
  const embedded = new Set(message.embeds.flatMap((embed) => [embed.image?.url, embed.thumbnail?.url]));
  const loose = message.attachments.filter((file) => !embedded.has(`attachment://${file.name}`));
  const classes = ["message", message.private && "private", message.pings.includes(view.me) && "pinged"];
  return el(
    "article",
    { ...attributes, class: classes.filter(Boolean).join(" ") },
    cause(message, view),
    byline(message),
    message.loading && el("div", { class: "thinking" }, `${message.author.username} is thinking…`),
    message.content && content(message, view),
    message.embeds.map((embed) => drawEmbed(embed, message.attachments, view)),
    loose.map(drawFile),
    message.components.map((row) =>
      el(
        "div",
        { class: "row" },
        row.components.map((c) => control(c, message, view)),
      ),
    ),
    message.reactions.length > 0 &&
      el(
        "div",
        { class: "reactions" },
        message.reactions.map((r) => reaction(r, view)),
      ),
    message.private &&
      el("div", { class: "only-you" }, "Only you can see this · ", el("button", { "data-dismiss": true }, "Dismiss")),
  );
}

// The line above an answer, which names the command or the message that it answers.
function cause({ author, interaction_metadata: interaction }, view) {
  if (!interaction) return null;
  if (!interaction.name) return el("div", { class: "cause" }, `${author.username} · Tap to see message`);
  const { id, username } = interaction.user;
  const name = view.users[id] ?? username;
  const command = interaction.target_id ? interaction.name : `/${interaction.name}`;
  return el("div", { class: "cause" }, el("button", { "data-user": id }, avatar(name), name), ` used ${command}`);
}

function byline({ author, timestamp }) {
  return el(
    "header",
    {},
    el("img", { src: "/icon.svg", alt: "", width: 40, height: 40 }),
    el("b", {}, author.username),
    el("span", { class: "badge" }, "APP"),
    el("span", {}, timeOfDay(new Date(timestamp))),
  );
}

function content(message, view) {
  const text = message.content.trim();
  const drawn = el("div", { class: isOnlyEmoji(text) ? "content jumbo" : "content" }, markdown(text, view));
  if (message.edited_timestamp) drawn.lastElementChild?.classList.add("edited");
  return drawn;
}

function drawEmbed(embed, files, view) {
  const shown = [embed.thumbnail, embed.image].map((image) =>
    files.find((f) => image?.url === `attachment://${f.name}`),
  );
  const words = el(
    "div",
    { class: "words" },
    embed.author && el("div", { class: "author" }, embed.author.name),
    embed.title && el("h3", {}, inline(embed.title, view)),
    embed.description && el("div", { class: "description" }, markdown(embed.description, view)),
    (embed.fields ?? []).map(({ name, value }) =>
      el("div", { class: "field" }, el("h4", {}, inline(name, view)), markdown(value, view)),
    ),
  );
  const footer = embed.footer && el("footer", {}, embed.footer.text);
  return el("div", { class: "embed" }, words, shown.filter(Boolean).map(drawFile), footer);
}

function drawFile({ name, url, size, alt, width, height }) {
  if (width) return el("img", { class: "picture", src: url, alt, width, height });
  const kilobytes = `${Math.max(1, Math.round(size / 1024))} KB`;
  return el("a", { class: "file", href: url, download: name }, name, el("span", {}, kilobytes));
}

function control(component, message, view) {
  const look = component.type === BUTTON ? `button ${BUTTON_STYLES[component.style]}` : "menu";
  if (component.url) return link(component.url, { class: `${look} link` }, withEmoji(labelOf(component)));
  const label = component.type === BUTTON ? labelOf(component) : menuLabel(component, view);
  return el(
    "button",
    {
      class: look,
      "data-key": label,
      "data-control": component.custom_id,
      "data-menu": component.type !== BUTTON && JSON.stringify(component),
      "aria-haspopup": component.type !== BUTTON && "dialog",
      "aria-busy": view.busy.has(`${message.id} ${component.custom_id}`) && "true",
      disabled: Boolean(component.disabled),
    },
    withEmoji(label),
  );
}

function menuLabel({ options = [], default_values: defaults = [], placeholder }, view) {
  const chosen = options.filter((option) => option.default).map(labelOf);
  chosen.push(...defaults.map(({ id }) => view.users[id] ?? view.roles[id]));
  return chosen.join(", ") || placeholder || "Make a selection";
}

function reaction({ emoji, users }, view) {
  const attributes = {
    "data-key": emoji,
    "data-emoji": emoji,
    "aria-pressed": String(users.includes(view.me)),
    title: users.map((id) => view.users[id] ?? "The bot").join(", "),
  };
  return el("button", attributes, el("span", { class: "emoji" }, emoji), String(users.length));
}
