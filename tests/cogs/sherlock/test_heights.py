"""Measured in a browser, at a phone's size."""

import pytest

from tests.cogs.sherlock.racing import begin, public_view, wrong
from tests.cogs.sherlock.reading import answers
from tests.harness import open_room
from tests.phone import capture, open_phone

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(("variant", "pictures"), [("classic", True), ("accusing-alibis", True), ("classic", False)])
async def test_an_open_round_keeps_one_height_with_the_widest_names(fake_redis, monkeypatch, variant, pictures):
    async with open_room(monkeypatch, pictures=pictures) as room:
        people = [room.person(letter * 32) for letter in ("W", "W", "M", "漢", "m", "🎃")]
        await begin(room, people, variant=variant)
        seen = [capture(room, room.table())]
        await room.skip(8)
        for person in people[:5]:
            seen.append(capture(room, room.table()))
            await person.react(room.table(), wrong(answers(room.table())))
        while (await public_view(room)).phase != "verdict":
            seen.append(capture(room, room.table()))
            await room.skip(4)
    async with open_phone() as phone:
        heights = await phone.heights(seen)
    assert len(heights) > 7 and len(set(heights)) == 1 and heights[0] <= 760, heights
