from rules.terrors.text.reports import summary
from tests.rules.terrors.scenes import ALL, END, Scene


def test_a_turn_is_summed_up_in_one_sentence():
    scene = Scene(hand=["Wolf", "Hound", "Cultist"])
    scene.foe.armor = 1
    report = scene.do(ALL, ("horde", 1, 2, 2), ("buy", 1), END).view.last_turn
    assert str(summary(report)) == "Player 1 dealt 3 damage (1 more stopped by Armor); made 1 Horde link; gained Ghoul."
    assert str(summary(report, reader=0)).startswith("You dealt 3 damage")
    assert str(summary(report, reader=1)) == str(summary(report))
    assert str(summary(scene.do(END).view.last_turn)) == "Player 2 played nothing."
