from inspect import getsource
from string import Formatter

from rules.lam2.text import addressed, events, nouns


def placeholders(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name}


def test_each_form_for_the_reader_stands_for_a_template_in_use_and_needs_no_other_argument():
    source = getsource(events) + getsource(nouns)
    for original, form in [*addressed._DONE_TO_YOU.items(), *addressed._DONE_BY_YOU.items()]:
        assert f'"{original}"' in source and placeholders(form) <= placeholders(original)
