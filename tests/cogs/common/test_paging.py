"""What would pass a limit moves whole to another page."""

from hypothesis import given, settings
from hypothesis import strategies as st

from cogs.common.screens.paging import CHOICE_LIMIT, CONTENT_LIMIT, MENU_CHOICES, PAGE_PREFIX, fit, length
from cogs.common.screens.screen import Button, Choice, Menu, Screen

seeded = settings(derandomize=True, max_examples=60, deadline=None, database=None)


def explore(screen):
    """Every part that can be reached from the first, by its address."""
    found, waiting = {}, ["page"]
    while waiting:
        address = waiting.pop(0)
        if address not in found:
            part = found[address] = fit(screen, address, lambda address: PAGE_PREFIX + address)
            for row in part.rows:
                targets = (
                    [choice.value for choice in row.choices] if isinstance(row, Menu) else [b.control for b in row]
                )
                waiting += [target[1:] for target in targets if target.startswith(PAGE_PREFIX)]
    return found


@seeded
@given(st.lists(st.integers(1, 900), max_size=12), st.integers(0, 5))
def test_every_line_is_whole_on_some_part_and_the_foot_is_on_all(lengths, buttons):
    lines = tuple(f"{number}" + "🦇" * size for number, size in enumerate(lengths))
    rows = (tuple(Button("b", f"b{n}") for n in range(buttons)),) if buttons else ()
    parts = explore(Screen(lines, ("Choose.",), rows)).values()
    assert {line for part in parts for line in part.lines} == set(lines)
    assert all(length(part.content) <= CONTENT_LIMIT and part.content.endswith("Choose.") for part in parts)
    assert all(len(row) <= 5 for part in parts for row in part.rows)


def test_a_list_too_long_for_any_part_breaks_between_its_items():
    names = [f"A card with quite a long name, number {number}" for number in range(100)]
    parts = explore(Screen(("-# " + " · ".join(names),))).values()
    assert all(any(name in part.content for part in parts) for name in names)
    assert all(line.startswith("-# ") for part in parts for line in part.lines)


@seeded
@given(st.lists(st.tuples(st.integers(1, 130), st.integers(0, 400)), min_size=1, max_size=60))
def test_every_choice_can_be_read_whole_and_made(sizes):
    choices = tuple(Choice("a" * label, f"v.{number}", "b" * text) for number, (label, text) in enumerate(sizes))
    parts = explore(Screen(rows=(Menu("Pick", "pick", choices),))).values()
    menus = [row for part in parts for row in part.rows if isinstance(row, Menu)]
    offered = {choice for menu in menus for choice in menu.choices}
    assert all(len(menu.choices) <= MENU_CHOICES for menu in menus)
    assert all(max(len(choice.label), len(choice.description)) <= CHOICE_LIMIT for choice in offered)
    pages = {part.rows[0][0].control: part.content for part in parts if not isinstance(part.rows[0], Menu)}
    for choice in set(choices) - offered:
        assert pages[f"pick={choice.value}"].split() == [f"**{choice.label}**", *choice.description.split()]
