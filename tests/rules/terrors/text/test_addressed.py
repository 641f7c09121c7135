import re
from inspect import getsource

import pytest

from rules.terrors.text import addressed as forms
from rules.terrors.text import events
from rules.terrors.text.addressed import addressed


def test_each_form_for_the_reader_stands_for_a_template_in_use_and_needs_no_other_argument():
    source, placeholders = getsource(events), re.compile(r"{\w+}").findall
    for original, form in [*forms._DONE_TO_YOU.items(), *forms._DONE_BY_YOU.items()]:
        assert f'"{original}"' in source and set(placeholders(form)) <= set(placeholders(original))


@pytest.mark.parametrize(
    ("event", "to_doer", "to_foe"),
    [
        (events.bought(0, "Imp"), "You bought Imp.", "Player 1 bought Imp."),
        (
            events.took_health(0, 3, "Imp"),
            "Player 2 lost 3 health to your Imp.",
            "You lost 3 health to Player 1's Imp.",
        ),
        (
            events.cursed(0, 2, "Imp"),
            "You cursed Player 2 with Imp: 2 cards to discard.",
            "Player 1 cursed you with Imp: 2 cards to discard.",
        ),
    ],
)
def test_each_player_reads_you_and_the_channel_reads_names(event, to_doer, to_foe):
    said = [str(addressed(event.text, reader)).replace("\u00a0", " ") for reader in (0, 1)]
    assert said == [to_doer, to_foe] and addressed(event.text, None) == event.text
