import re

from rules.terrors.text.reports import causes, summary
from rules.text import Text
from tests.rules.terrors.scenes import ALL, END, Scene


def test_a_turn_is_summed_up_in_one_sentence():
    scene = Scene(hand=["Wolf", "Hound", "Cultist"])
    scene.foe.armor = 1
    report = scene.do(ALL, ("horde", 1, 2, 2), ("buy", 1), END).view.last_turn
    assert str(summary(report)) == "Player 1 dealt 3 damage (1 more stopped by Armor); made 1 Horde link; gained Ghoul."
    assert str(summary(report, reader=0)).startswith("You dealt 3 damage")
    assert str(summary(report, reader=1)) == str(summary(report))
    assert str(summary(scene.do(END).view.last_turn)) == "Player 2 played nothing."


def test_power_spent_on_a_relic_is_taken_off_the_attack():
    scene = Scene(hand=["Wolf", "Wolf", "Hound"])
    scene.set(scene.foe, relics=["Lamp"])
    report = scene.do(ALL, ("break", 0), END).view.last_turn
    said = str(Text("{causes}", causes=causes(report)))
    assert "breaking Relics" in said
    assert sum(int(figure) for figure in re.findall(r"[+-]\d+", said.replace("−", "-"))) == report.damage
