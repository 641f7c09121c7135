"""The cards of a new table: those that were asked for, or else the server's default, or else the house's."""

from collections.abc import Iterable, Mapping
from contextlib import suppress

from bot.store.errors import Unreadable
from bot.store.packs import same_name
from bot.store.preferences import PackChoice
from bot.store.records import Setup
from bot.store.store import Store
from bot.tables.pack_names import Source, labelled, meant
from rules.game import AnyGame, Options, Refusal
from rules.packs import Pack, PackError
from rules.packs.spelling import quoted
from rules.sets import NO_EXPANSION, fitted
from rules.text import Command, Text

HOUSE = "house"
"""Typed in place of a pack, for the house cards whatever the server's default is."""

Sets = dict[str, Pack | None]
"""By set: the server's pack for it, or None for the house cards."""


class Shelf:
    """The packs that one server has for one game."""

    def __init__(self, store: Store, guild: int, game: type[AnyGame]) -> None:
        self._store = store
        self._guild = guild
        self._game = game

    async def setup(
        self,
        options: Options | None = None,
        pack: str | None = None,
        expansion: str | None = None,
        with_default: bool = True,
    ) -> Setup:
        """For names as someone typed them, with the server's default packs and timer. Raises `Refusal`.

        The packs settle those of the options that were left out when `options` was made.
        """
        game, settings = self._game, await self._store.server_settings.get(self._guild)
        options, asked = options or game.options_type(), await self._choice(pack, expansion)
        default = (settings.packs if with_default and HOUSE not in asked.house else {}).get(game.name, PackChoice())
        named, usual = await self._sets(asked), await self._sets(default, forgiving=True)
        packs, wanted, second = usual | named, list(named), asked.expansion
        if second is None and not (named and default.expansion):
            second = default.expansion
        if not named:
            wanted = list(usual)[: 1 if second is False else None]
        try:
            options = self._playable(fitted(game, options, wanted, second), packs)
        except Refusal:
            # What was asked for comes before the default.
            options = self._playable(fitted(game, options, named, asked.expansion), packs)
        names = (own.name for own in packs.values() if own)
        return Setup(
            game=game.name,
            options=options.model_dump(mode="json"),
            pack=next(names, None),
            expansion=next(names, None),
            timer=settings.timers.get(game.name, game.turn_seconds),
        )

    async def packs_of(self, setup: Setup) -> list[Pack]:
        """The server's packs for a table, as they are now. Raises `Refusal` if one is gone or no longer fits."""
        if not setup.pack_names:
            return []
        options = self._game.options_type.model_validate(setup.options)
        found = {name: await self._own(name) for name in setup.pack_names}
        packs = _by_set((pack.replaces, pack) for pack in found.values() if pack)
        missing = [name for name, pack in found.items() if pack is None]
        if missing and not set(self._game.sets_for(options)) <= set(packs):
            raise self._no_pack(missing[0])
        self._playable(options, packs)
        return [pack for pack in packs.values() if pack]

    async def default(self) -> PackChoice:
        return (await self._store.server_settings.get(self._guild)).packs.get(self._game.name, PackChoice())

    async def make_default(self, pack: str | None, expansion: str | None) -> None:
        """Raises `Refusal` for what `start` would refuse."""
        choice = await self._choice(pack, expansion)
        choice.house = [name for name in choice.house if name != HOUSE]
        await self.require_playable(choice)
        await self._save_default(choice)

    async def require_playable(self, choice: PackChoice) -> None:
        sets = await self._sets(choice)
        self._playable(fitted(self._game, self._game.options_type(), sets, choice.expansion), sets)

    async def drop_from_default(self, name: str) -> bool:
        """True if the pack was part of it."""
        default = await self.default()
        kept = [own for own in default.own if not same_name(own, name)]
        if kept != default.own:
            await self._save_default(default.model_copy(update={"own": kept}) if kept else PackChoice())
        return kept != default.own

    async def names(self) -> list[str]:
        return [name for game, name in await self._store.packs.names(self._guild) if game == self._game.name]

    async def suggested_packs(self) -> list[str]:
        words = [] if await self.default() == PackChoice() else [HOUSE]
        return [label for label, source in (await self._as_pack()).items() if source.own or source.name in words]

    async def suggested_expansions(self) -> list[str]:
        first_set = Source(self._game.house_sets[0])
        return [label for label, source in (await self._as_expansion()).items() if source != first_set]

    async def as_cards(self) -> dict[str, Source]:
        """All that can be looked at."""
        return labelled(await self.names(), self._game.house_sets)

    async def as_file(self) -> dict[str, Source]:
        """All that can be exported. A pack never hides the house set that it was made from."""
        return labelled(await self.names(), reserved=self._game.house_sets)

    def find(self, typed: str, labels: Mapping[str, Source]) -> Source:
        if (source := meant(typed, labels)) is None:
            raise self._no_pack(typed)
        return source

    async def open(self, source: Source) -> Pack:
        if (pack := await self._own(source.name) if source.own else self._game.house_pack(source.name)) is None:
            raise self._no_pack(source.name)
        return pack

    async def _as_pack(self) -> dict[str, Source]:
        return labelled(await self.names(), [HOUSE, *self._game.house_sets])

    async def _as_expansion(self) -> dict[str, Source]:
        return labelled(await self.names(), self._game.house_sets, reserved=[NO_EXPANSION])

    async def _choice(self, pack: str | None, expansion: str | None) -> PackChoice:
        sources, second = [] if pack is None else [self.find(pack, await self._as_pack())], None
        if expansion is not None:
            source = self.find(expansion, await self._as_expansion())
            if second := source != Source(NO_EXPANSION):
                sources.append(source)
        own, house = ([source.name for source in sources if source.own == is_own] for is_own in (True, False))
        return PackChoice(own=own, house=house, expansion=second)

    async def _sets(self, choice: PackChoice, forgiving: bool = False) -> Sets:
        """When `forgiving`, a pack that is gone or cannot be read is passed over."""
        sets: list[tuple[str, Pack | None]] = []
        for name in choice.own:
            with suppress(*([Refusal, Unreadable] if forgiving else [])):
                pack = await self.open(Source(name, own=True))
                sets.append((pack.replaces, pack))
        sets += [(name, None) for name in choice.house if name != HOUSE]
        return dict(sets) if forgiving else _by_set(sets)

    async def _own(self, name: str) -> Pack | None:
        found = await self._store.packs.get(self._guild, self._game.name, name)
        return None if found is None else found.open(self._game)

    async def _save_default(self, choice: PackChoice) -> None:
        settings = await self._store.server_settings.get(self._guild)
        chosen = settings.packs | {self._game.name: choice}
        settings.packs = {game: each for game, each in chosen.items() if each != PackChoice()}
        await self._store.server_settings.put(self._guild, settings)

    def _playable(self, options: Options, sets: Sets) -> Options:
        try:
            self._game(options, {name: pack for name, pack in sets.items() if pack})
        except PackError as error:
            text = Text("These cards cannot be played that way. {problem}", problem=error.problems[0])
            raise Refusal("pack", text) from None
        return options

    def _no_pack(self, name: str) -> Refusal:
        return Refusal(
            "no-pack",
            Text(
                "This server has no pack called {name} for this game. {list} has its packs, and {start} opens a table.",
                name=quoted(name),
                list=Command("parlour pack list"),
                start=Command(f"{self._game.name} start"),
            ),
        )


def _by_set(packs: Iterable[tuple[str, Pack | None]]) -> Sets:
    sets: Sets = {}
    for name, pack in packs:
        if name in sets:
            text = Text("The pack and the expansion both stand for the set {name}. Choose one for each set.", name=name)
            raise Refusal("same-set", text)
        sets[name] = pack
    return sets
