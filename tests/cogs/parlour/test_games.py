import re

from tests.cogs.parlour.helpers import actions_of, another_server, concede, pages_from
from tests.harness import labels_of, moves_of, text_of


def channels_in(text):
    return [int(found) for found in re.findall(r"<#(\d+)>", text)]


async def test_open_tables_of_every_server_are_listed_with_those_that_wait_on_you_first(room):
    ada, bram = people = room.people(2)
    theirs, slow, lobby = (room.guild.create_text_channel(name) for name in ("theirs", "slow", "lobby"))
    _, quick, *there = another_server(room, ada, bram)
    await concede(room, ada, bram)
    await room.begin("lam2", people, channel=theirs, first=bram)
    await room.open("terrors", people, channel=lobby)
    await room.begin("lam2", people, channel=slow, first=ada, timer="1d")
    await room.begin("lam2", there, channel=quick, first=there[0], timer="10m")
    await room.restart()

    shown = (await ada.user.slash("parlour games")).response
    assert channels_in(text_of(shown)) == [quick.id, slow.id, theirs.id]
    assert actions_of(shown)[:3] == ["hand"] * 3
    for channel in (quick, slow, theirs):
        countdown = (await room.loaded(channel)).record.countdown
        assert f"<t:{int(countdown.started + countdown.seconds)}:R>" in text_of(shown)
    assert "<t:" in text_of(shown).split("\n")[0]
    rest = (await room.click(ada, shown, "Next")).response
    assert channels_in(text_of(rest)) == [lobby.id] and actions_of(rest)[0] == "link"
    shown = (await room.click(ada, rest, "Back")).response

    hand = (await room.click(ada, shown, "Play 1")).response
    await room.move(ada, hand, next(move for move in moves_of(hand) if move[0].endswith(":draw")))
    assert "draw" in await room.events(quick)
    refreshed = (await room.click(ada, shown, "Refresh")).response
    assert refreshed.id == shown.id and channels_in(text_of(refreshed))[0] == slow.id


async def test_many_tables_are_paged_and_none_is_left_out(room):
    ada = room.person("Ada")
    assert labels_of((await ada.slash(room.channel, "parlour games")).response) == []
    channels = [room.guild.create_text_channel(f"table-{number}") for number in range(5)]
    for channel in channels:
        await room.begin("lam2", [ada], computers=1, channel=channel)
    pages = await pages_from(room, ada, (await ada.slash(room.channel, "parlour games")).response)
    assert len(pages) == 2
    assert sorted(channels_in("".join(text for text, _ in pages))) == [channel.id for channel in channels]
