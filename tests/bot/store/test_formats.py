"""Every stored kind has a format: an older one is migrated, and a newer one is refused."""

import json

import pytest

from bot.store import migrations
from bot.store.errors import Unreadable
from bot.store.log import Entry
from bot.store.messages import DELETED, MISPLACED, UNKNOWN, Content, Leftover, Posted, Showing, SyncStatus
from bot.store.packs import ServerPack
from bot.store.preferences import Preferences, ServerSettings
from bot.store.records import Player, Record, Setup, TableRecord
from bot.store.standings import Standing
from bot.store.titles import StoredTitle, Title
from bot.store.tournaments import Pairing, TournamentRecord
from rules.game import Event
from rules.text import WHO, Text, Verbatim, Wording

SETUP = Setup(game="lam2", timer=90)
RECORDS = [
    SETUP,
    TableRecord(setup=SETUP, host=1, players=[Player(user=1, name="Ada")], changed_at=0, closing=Text("Closed.")),
    Posted(channel=1, message=2**62, key="", shows=UNKNOWN, at=0, picture=None),
    SyncStatus(failures=1),
    Standing(games=1),
    StoredTitle(title=Title(id="cup", kind="tournament", game="lam2", won_at=0)),
    TournamentRecord(setup=SETUP, organiser=1, rounds=[[Pairing(entrants=[0, 1], number=1)]], changed_at=0),
    Preferences(by_dm=False),
    ServerSettings(timers={"lam2": 0}, role=2**62),
    ServerPack(name="Ours", replaces="original", content="{}", source=""),
]
each_kind = pytest.mark.parametrize("record", RECORDS, ids=lambda record: record.kind)


def test_every_kind_is_covered_here():
    assert {type(record) for record in RECORDS} == set(Record.__subclasses__())
    assert {record.kind for record in RECORDS} | {"log entry"} == set(migrations.STEPS)


@each_kind
def test_a_record_carries_its_format_and_reads_back(record):
    assert json.loads(record.encode())["format"] == migrations.current_format(record.kind)
    assert type(record).decode(record.encode().encode()) == record


@each_kind
@pytest.mark.parametrize("change", [{"format": 99}, {"format": "1"}, {"novelty": 1}], ids=str)
def test_what_is_newer_is_refused(record, change):
    with pytest.raises(Unreadable):
        type(record).decode(json.dumps(json.loads(record.encode()) | change).encode())


def test_a_field_is_written_only_when_it_is_set():
    assert json.loads(Standing(games=1).encode()) == {"format": 1, "games": 1}
    assert json.loads(RECORDS[1].encode())["players"] == [{"user": 1, "name": "Ada"}]


@pytest.mark.parametrize(
    ("digest", "shows"),
    [
        ("?", UNKNOWN),
        ("deleted", DELETED),
        ("bring-down", MISPLACED),
        ("resting", Content(Showing.FOLDED)),
        ("resting-away", Content(Showing.FOLDED, "away")),
        ("over", Content(Showing.FOLDED)),
        ("browsing-12", Content(Showing.BROWSING, "12")),
        ("Zx3-a_9Q", Content(Showing.SCREEN, "Zx3-a_9Q")),
    ],
)
def test_a_message_of_format_1(digest, shows):
    old = {"channel": 1, "message": 9, "sheet": "3", "digest": digest, "at": 5, "picture": "?", "leftovers": [[8, "2"]]}
    assert Posted.decode(json.dumps(old).encode()) == Posted(
        channel=1, message=9, key="3", shows=shows, at=5, picture=None, leftovers=(Leftover(1, 8, "2"),)
    )


def test_a_log_entry_of_format_1_keeps_its_sentences():
    entry = Entry.decode('["op",1,["play",0],["play","\ue001 played {Rat}."],["peek","A secret.",1]]'.encode())
    assert entry.events[1] == Event("peek", Verbatim("A secret."), 1)
    assert Wording(["Ada", "Bram"])(entry.events[0].text) == "Bram played {Rat}."
    assert Entry.decode(entry.encode()) == entry


def test_a_log_entry_keeps_whom_it_touches_and_a_newer_one_is_refused():
    entry = Entry("op", 0, ("play", 0), [Event("steal", Text("{who} stole.", who=WHO[0]), touches=(1, 2))])
    assert Entry.decode(entry.encode()) == entry
    with pytest.raises(Unreadable):
        Entry.decode(entry.encode().replace(b"[2,", b"[3,", 1))
