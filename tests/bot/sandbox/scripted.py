"""A bot played by the test itself, with no process and no discord.py."""

import io

from PIL import Image

from bot.sandbox.world import Upload


def button(label, id=None, style=2):
    return {"type": 2, "style": style, "label": label, "custom_id": id or label}


def menu(placeholder, id, *labels):
    options = [{"label": label, "value": label.lower(), "description": f"About {label}"} for label in labels]
    return {"type": 3, "custom_id": id, "placeholder": placeholder, "options": options}


def option(type, name, **more):
    return {"type": type, "name": name, "description": "-", **more}


def rows(*contents):
    return [{"type": 1, "components": row if isinstance(row, list) else [row]} for row in contents]


def picture(name="table.jpg", size=(90, 60)):
    data = io.BytesIO()
    Image.new("RGB", size, "green").save(data, "JPEG")
    return Upload(name, data.getvalue(), "A green table")


class ScriptedBot:
    """Answers each interaction at once with `respond(interaction)`, by default a silent acknowledgement."""

    def __init__(self, sandbox):
        self.world = sandbox.world
        self.heard = []
        self.respond = lambda interaction: {"type": 6}

    def listen(self, loop):
        self.world.on_event(
            lambda event, data: event == "INTERACTION_CREATE" and loop.call_soon(self._answer, data),
        )
        return self

    def _answer(self, interaction):
        self.heard.append(interaction["data"])
        self.call(
            "POST", f"/interactions/{interaction['id']}/{interaction['token']}/callback", self.respond(interaction)
        )

    def call(self, method, path, body=None, uploads=()):
        return self.world.request(method, path, body, {}, list(uploads))

    def sync(self, *commands):
        self.call("PUT", f"/applications/{self.world.application_id}/commands", list(commands))

    def send(self, channel, content="", uploads=(), **body):
        sent = self.call("POST", f"/channels/{channel.id}/messages", {"content": content, **body}, uploads)
        return self.world.message(channel.id, int(sent["id"]))

    def edit(self, message, uploads=(), **body):
        self.call("PATCH", f"/channels/{message.channel_id}/messages/{message.id}", body, uploads)
        return self.world.message(message.channel_id, message.id)
