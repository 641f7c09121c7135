"""The house cards: short, plain and even. `python -m benchmarks.terrors_balance` prints every figure."""

import pytest

from benchmarks import terrors_balance as balance
from rules.terrors.cards.vocabulary import GAINS, SCALED, VERBS, Sentence
from rules.terrors.text.cards import effect_text
from tests.rules.terrors.house import OVERLORDS, house_effects
from tests.rules.terrors.scenes import HOUSE

MENU_LINE = 100


def reads_two_ways(effect):
    """Whether a reader could doubt how far a "for each", an "If", a price or a choice reaches."""
    for place, sentence in enumerate(effect, 1):
        if (sentence.when or sentence.pay or sentence.choose) and place < len(effect):
            return True
        for clause in sentence.clauses():
            verbs = [verb for verb in VERBS if getattr(clause, verb)]
            governed = clause.when or clause.pay or clause is not sentence
            if clause.per and sum(verb in SCALED for verb in verbs) > 1:
                return True
            if governed and len(verbs) > 1 and not set(verbs) <= set(GAINS):
                return True
    return False


@pytest.mark.parametrize(
    "effect",
    [
        [{"power": 1, "restore": 1, "per": {"of": "horde"}}],
        [{"when": {"of": "relics"}, "power": 1}, {"draw": 1}],
        [{"pay": {"coin": 1}, "power": 1, "draw": 1}],
        [{"choose": [{"coin": 1}, {"power": 1, "draw": 1}]}],
    ],
)
def test_these_shapes_read_two_ways(effect):
    assert reads_two_ways([Sentence(**sentence) for sentence in effect])


def test_no_house_effect_reads_two_ways():
    assert [f"{name}: {effect_text(effect)}" for name, effect in house_effects() if reads_two_ways(effect)] == []


def test_every_house_text_fits_a_menu_and_most_take_far_less():
    texts = [str(face.full_text) for face in HOUSE.cards.catalogue]
    texts += [str(ability.text) for face in HOUSE.cards.overlord_faces for ability in face.abilities]
    assert [text for text in texts if len(text) > MENU_LINE] == []
    assert sum(len(text) <= 60 for text in texts) > 2 / 3 * len(texts)


def test_the_overlords_agree_with_what_the_publisher_has_said():
    health = {name: overlord.health for name, overlord in OVERLORDS.items()}
    assert (health.pop("Azazael"), health.pop("Methuselah")) == (50, 40)
    assert all(40 < each < 50 for each in health.values())
    (claim,) = OVERLORDS["Lilith"].abilities
    assert (claim.name, claim.use) == ("Claim", (Sentence(deliver="deck"),))


def test_the_benchmark_prints_every_part_and_fails_on_a_missed_aim(monkeypatch, capsys):
    monkeypatch.setattr("sys.argv", ["terrors_balance", "--games", "20"])
    with pytest.raises(SystemExit, match="1"):
        balance.main()
    printed = capsys.readouterr().out
    assert all(name in printed for name in (*OVERLORDS, *balance.PERVERSE, "The first player", "MISSED"))


def misses(figures, slack):
    """The figures that are further from their aims than the luck of a short run explains."""
    aimed = [figure for figure in figures if figure.aim]
    return [str(each) for each in aimed if not each.aim[0] - slack(each) <= each.value <= each.aim[1] + slack(each)]


def two_standard_errors(figure):
    return figure.games**-0.5


@pytest.mark.slow
def test_even_games_meet_their_aims_and_the_overlords_keep_their_characters():
    figures = list(balance.even_games(balance.PLAIN, 600, seed=7))
    # The least even of 28 pairings, at some 20 games each, is all luck.
    assert misses([each for each in figures if "pairing" not in each.name], two_standard_errors) == []

    def ranked(label):
        return [each.name.split(",")[0] for each in sorted(figures, key=lambda each: each.value) if label in each.name]

    assert (ranked(", mean turns")[0], ranked(", cards played")[-1]) == ("Methuselah", "Methuselah")
    assert "Azazael" in ranked(", mean turns")[-2:]


@pytest.mark.slow
def test_more_health_wins_more():
    *_, five, ten = balance.mirror_games(30, seed=7)
    assert five.value >= 0.53 - two_standard_errors(five)
    assert ten.value > max(five.value, 0.5 + two_standard_errors(ten))


@pytest.mark.slow
def test_no_perverse_plan_beats_normal():
    assert misses(balance.perverse_games(60, seed=7), two_standard_errors) == []
