"""A tournament's public messages: the live one, the notice before a round, and the one that heads each thread."""

from dataclasses import replace
from itertools import pairwise

from bot.clock import DAY
from bot.store.tournaments import Ending, Pairing
from bot.tournaments import entries, rounds, standings
from bot.tournaments.tournament import MOST_PLAYERS
from cogs.common.screens import paging, words
from cogs.common.screens.screen import Button, Row, Screen
from cogs.common.screens.words import say, small
from cogs.parlour.tournaments import lists
from cogs.parlour.tournaments.context import TournamentContext
from cogs.parlour.tournaments.pictures import pictures
from rules.text import Argument, Listing, Plural, Text

NAMES_SHOWN, LINKS_SHOWN, BYES_SHOWN = 16, 12, 3
LIST_HEIGHT, MOST_CHARACTERS = 330, 1900
TIE_BREAKS = Text("Whoever is out comes last. Equal points go by tables won, and then by opponents' points.")
ENDINGS: dict[Ending, Text] = {
    "finished": Text("Nobody played to the end, so there is no champion."),
    "cancelled": Text("It was cancelled."),
    "never-begun": Text("It closed, since nobody began it for {count} days.", count=rounds.SIGNUP_DAYS),
    "channel-gone": Text("Its channel is gone."),
    "not-allowed": Text("It closed, since I lacked the permissions to run it for a whole day."),
}


def live_key(context: TournamentContext) -> str:
    """The live message comes down below the tables of each round, and once more at the end."""
    record = context.record
    return "end" if record.phase == "over" else str(len(record.rounds) - bool(context.tournament.unopened))


def live_screen(context: TournamentContext) -> Screen:
    record = context.record
    if not record.rounds and record.phase != "over":
        return _signup(context)
    lines, champions = [*heading(context), *_progress(context)], [record.entrants[one] for one in record.champions]
    screen = Screen(rows=_rows(context), pings=tuple(one.player.user for one in champions if one.player.user))
    if not record.rounds:
        return replace(screen, lines=tuple(lines))
    if context.pictures:
        (picture, _), *rest = pictures(context)
        screen, more = replace(screen, picture=picture), bool(rest)
    else:
        listed = lists.table_lines(context, record.pairings) if context.knockout else lists.standing_lines(context)
        room = MOST_CHARACTERS - paging.length("\n".join(lines))
        first, *others = lists.split(listed, LIST_HEIGHT, room)
        lines, more = lines + first, bool(others)
    return replace(screen, lines=(*lines, small(say(Text("The rest is under **Details**."))) if more else ""))


def heading(context: TournamentContext) -> list[str]:
    record, game = context.record, context.screens.title
    if record.phase == "over":
        return [say(_outcome(context)), small(say(Text("{name} · {game}", name=context.title, game=game)))]
    if not record.rounds:
        return [say(Text("🏆 **{name}**", name=context.title)), small(game)]
    round_ = context.round_name(len(record.rounds))
    stage = round_ if record.phase == "playing" else Text("{round} is over", round=round_)
    return [say(Text("🏆 **{name}** · {stage}", name=context.title, stage=stage)), small(game)]


def notice_screen(context: TournamentContext) -> Screen:
    record = context.record
    users = tuple(user for number in record.still_in if (user := record.entrants[number].player.user))
    starts = Text(
        "🔔 **{name}** · {round} starts at {time}.",
        name=context.title,
        round=context.round_name(len(record.rounds) + 1),
        time=words.moment(record.starts_at or 0, 0),
    )
    if context.tournament.game.seats[-1] == 2:
        call = Listing([starts, Text("I will call you to your table, unless you have a bye.")], "sentences")
    else:
        call = Listing([starts, Text("I will call you to your table.")], "sentences")
    row = (context.page(Text("Details"), ""), context.button(Text("Leave"), "leave"))
    return Screen((say(call), small(" ".join(map(words.mention, users)))), rows=(row,), pings=users)


def thread_head(context: TournamentContext, pairing: Pairing) -> Screen:
    line = Text(
        "**{round} · Table {number}**: {names}",
        round=context.round_name(len(context.record.rounds)),
        number=pairing.number,
        names=Listing(map(context.name, pairing.entrants)),
    )
    return Screen((say(line),), rows=((context.page(Text("Standings"), ""),),))


def thread_name(context: TournamentContext, pairing: Pairing) -> Text:
    round_, number = len(context.record.rounds), pairing.number
    return Text("Round {round}, table {number} · {name}", round=round_, number=number, name=context.title)


def format_words(context: TournamentContext) -> Text:
    if context.knockout:
        return Text("Each table's winner goes through, until one is left.")
    if (planned := context.record.total_rounds or context.record.chosen_rounds) is None:
        planned = context.tournament.total_rounds
        if context.tournament.game.seats[-1] == 2:
            return Text("Everyone plays {count} rounds, or more if many join. Most points wins.", count=planned)
    return Plural(
        "Everyone plays one round. Most points wins.", "Everyone plays {count} rounds. Most points wins.", planned
    )


def join_button(context: TournamentContext) -> Button:
    return replace(context.button(Text("Join"), "join"), style="primary")


def _signup(context: TournamentContext) -> Screen:
    record = context.record
    count = len(record.entrants)
    # The latest, so that whoever joins sees their name.
    names: list[Argument] = [context.name(number) for number in range(count)[-NAMES_SHOWN:]]
    names += [Plural("one other", "{count} others", count - NAMES_SHOWN)] if count > NAMES_SHOWN else []
    players = Text("**Players** ({count} of {most})", count=count, most=MOST_PLAYERS)
    begin = replace(context.button(Text("Begin"), "begin"), style="success", disabled=record.phase != "signup")
    return Screen(
        (
            *heading(context),
            say(format_words(context)),
            say(players),
            say(Listing(names) if names else Text("Nobody yet. Press **Join** to play.")),
            *lists.settings_lines(context),
            say(_start(context)),
        ),
        rows=(
            (join_button(context), context.button(Text("Leave"), "leave"), context.page(Text("Details"), "")),
            (begin, context.page(Text("Options"), "options"), context.page(Text("Manage"), "manage")),
        ),
    )


def _start(context: TournamentContext) -> Text:
    record, fewest = context.record, context.tournament.fewest_players
    enough = len(record.entrants) >= fewest
    if record.starts_at is None:
        if enough:
            return Text("The organiser presses **Begin** when everyone has joined.")
        return Text("The organiser presses **Begin** once at least {count} have joined.", count=fewest)
    time = words.moment(record.starts_at, 0 if record.phase == "notice" else DAY)
    if enough:
        return Text("It starts at {time} ({countdown}).", time=time, countdown=words.countdown(record.starts_at))
    return Text("It starts at {time}, if at least {count} have joined.", time=time, count=fewest)


def _progress(context: TournamentContext) -> list[str]:
    record, sync = context.record, context.tournament.stored.sync
    if record.phase == "over":
        rows = standings.ranking(record) if record.champions and not context.knockout else []
        close = any(above.rank < below.rank and above.points <= below.points for above, below in pairwise(rows))
        return [small(say(TIE_BREAKS))] if close else []
    if record.starts_at is not None:
        return [say(Text("The next round starts at {time}.", time=words.moment(record.starts_at, 0)))]
    playing, lines = [one for one in record.pairings if one.is_open], list[Text]()
    if len(playing) > LINKS_SHOWN:
        lines.append(Text("{count} tables are playing. **Details** has a link to each.", count=len(playing)))
    elif playing:
        lines.append(Text("Playing: {tables}", tables=Listing(map(context.table_name, playing), "commas")))
    if waiting := len(context.tournament.unopened):
        lines.append(
            Text("⚠️ I need the Create Public Threads and Read Message History permissions to open the tables.")
            if sync.refusals
            else Plural(
                "One more table opens when there is room.", "{count} more tables open as there is room.", waiting
            )
        )
    byes = [number for one in record.pairings if not one.number for number in one.entrants]
    names = Listing(map(context.name, byes))
    if len(byes) > BYES_SHOWN:
        lines.append(Text("{count} players go through with a bye.", count=len(byes)))
    elif byes and context.knockout:
        lines.append(
            Plural("{names} goes through with a bye.", "{names} go through with a bye.", len(byes), names=names)
        )
    elif byes:
        lines.append(Text("{names}: a bye, worth {points} points.", names=names, points=standings.FULL_POINTS))
    last = len(record.rounds) >= context.tournament.total_rounds
    next_round = "" if last else small(say(Text("The next round starts a minute after the last table ends.")))
    return [*map(say, lines), next_round]


def _outcome(context: TournamentContext) -> Text:
    record = context.record
    if not record.champions:
        return Text("**The tournament is over.** {why}", why=ENDINGS[record.ending or "finished"])
    users = [record.entrants[number].player.user for number in record.champions]
    named = zip(record.champions, users, strict=True)
    who = Listing(words.mention(user) if user else context.name(number) for number, user in named)
    return Plural("🏆 {who} is the **champion**!", "🏆 {who} are the **champions**!", len(users), who=who)


def _rows(context: TournamentContext) -> tuple[Row, ...]:
    details = context.page(Text("Details"), "")
    if context.record.phase == "over":
        again = replace(context.button(Text("Run it again"), "again"), style="primary")
        return ((again, details) if context.record.rounds else (again,),)
    leave, manage = context.button(Text("Leave"), "leave"), context.page(Text("Manage"), "manage")
    if entries.takes_late_entries(context.tournament):
        return (details, context.button(Text("Join"), "join"), leave), (manage,)
    return ((details, leave, manage),)
