"""Playing a race through the cogs."""

from cogs.sherlock.symbols import REACTIONS
from tests.cogs.sherlock.reading import answers, is_round
from tests.harness import labels_of


async def begin(room, people, computers=0, **options):
    """Up to the study of the first line-up."""
    await room.begin("sherlock", people, computers, **options)
    await room.skip(1)
    for person in people:
        await person.click(room.table(), label="Ready")


async def wait_for(room, phase):
    for _ in range(100):
        if (await public_view(room)).phase == phase:
            return
        await room.skip(2)
    raise AssertionError(f"the race never came to {phase}")


async def flip_until_solved(room):
    for _ in range(100):
        if right := answers(room.table()):
            return right
        await room.skip(4 if is_round(room.table().content) else 20)
    raise AssertionError("no round came to an answer")


async def react_back_to_back(room, message, taps):
    for person, emoji in taps:
        room.env.backend.add_reaction(room.channel.id, message.id, emoji, person.id)
    await room.env.settle()


async def win_round(room, person):
    """Up to its verdict."""
    right = await flip_until_solved(room)
    await person.react(room.table(), right[0])
    await room.skip(2)


def wrong(right):
    return next(emoji for emoji in REACTIONS if emoji not in right)


def is_over(room):
    return "Rematch" in labels_of(room.table())


def reactions_on(message):
    return [str(reaction.emoji) for reaction in message.reactions]


async def public_view(room):
    table = await room.loaded()
    return table.game.view(table.state, None)


async def seats_of(room, people):
    users = [player.user for player in (await room.loaded()).record.players]
    return [users.index(person.id) for person in people]


async def scores_of(room, people):
    view = await public_view(room)
    return [view.scores[seat] for seat in await seats_of(room, people)]


def seats_in(accusations):
    return [accusation.seat for accusation in accusations]
