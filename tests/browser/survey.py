"""Finds every control of every page, by trying each option of each choice to see what it brings into view.

This runs under AppTest, which is twenty times quicker than a browser. It only plans: the browser does the checking.
"""

import datetime
import re
import shutil
from dataclasses import dataclass, field, replace
from typing import Any

from explorer.ui.places import Address, Typed
from tests.ui.pages import CONTROLS, Page

MOST_OPTIONS = 10  # of a longer list, such as words, only the first are tried
IN_THE_FRAME = ("address_model", "address_side")
ITEM_ID = re.compile("[0-9a-f]{16}")
CHOICES = ("selectbox", "radio", "button_group")
ABSENT = object()


@dataclass(frozen=True)
class Move:
    """One control, set to something other than its default."""

    place: str
    kind: str
    label: str
    value: Any
    clears: frozenset = field(default=frozenset(), compare=False)  # the places that it is declared to change


@dataclass(frozen=True)
class Scene:
    """Moves that can all stand at once. The first ones bring the later ones' controls into view."""

    page: str
    query: dict
    moves: tuple[Move, ...]

    @property
    def needs_a_fresh_visit(self):
        """A control of its own belongs to one item, and a page stays on the item last chosen until it is left."""
        return any(ITEM_ID.search(move.place) for move in self.moves)


def forget_choices(library):
    shutil.rmtree(library.root / "choices", ignore_errors=True)


def widgets_of(page):
    """By place. A widget that was not made through `controls` has none."""
    places = {control.key: name for name, control in page.app.session_state["controls"].items()}
    found = [widget for kind in CONTROLS for widget in page.app.get(kind)]
    unbound = [widget.label for widget in found if widget.key not in places]
    assert unbound == [], f"on {page.name}, not made through explorer.ui.controls"
    return {places[widget.key]: widget for widget in found if not widget.disabled}


def other_values(widget):
    kind, value = widget.type, widget.value
    if kind in CHOICES:
        options = [option for option in widget.options if option != value]
        return options[: 2 if len(options) > MOST_OPTIONS else None]
    if kind == "multiselect":
        return [(*value, option) for option in widget.options if option not in value][:1]
    if kind in ("checkbox", "toggle"):
        return [not value]
    if kind == "date_input":
        return [value - datetime.timedelta(1) if value > widget.min else value + datetime.timedelta(1)]
    if kind in ("number_input", "slider"):
        step = 1 if value == int(value) else value
        return [value + step if widget.max is None or value + step <= widget.max else value - step]
    if kind == "text_area":
        return ["prince, princess"]
    return ["princess" if value == "prince" else "prince"]


def moves_of(page, name, widget):
    place = page.app.session_state["controls"][name].place
    changed = [*place.clears, *getattr(place, "also", ())] if isinstance(place, Address | Typed) else []
    clears = frozenset(f"address_{each}" for each in changed)
    return [Move(name, widget.type, widget.label, value, clears) for value in other_values(widget)]


def make(page, move):
    value = list(move.value) if move.kind == "multiselect" else move.value
    widgets_of(page)[move.place].set_value(value)
    return page.run()


def replay(library, name, query, moves):
    forget_choices(library)
    page = Page(library, name, **query)
    for move in moves:
        make(page, move)
    return page


def kind_of(place):
    """A control is the same one, whichever lesson or item it is about."""
    if place.startswith("prediction_"):
        return "prediction"
    return ITEM_ID.sub("id", place)


def survey(library, name, query, seen):
    """The scenes that between them move every control that can be reached from this address, and is not yet `seen`."""
    scenes, waiting = [], [()]
    while waiting:
        steps = waiting.pop(0)
        page = replay(library, name, query, steps)
        new = []
        for place, widget in widgets_of(page).items():
            control = name, kind_of(place), widget.label
            if place not in IN_THE_FRAME and control not in seen:
                seen.add(control)
                new.append(moves_of(page, place, widget))
        choices = [moves for moves in new if moves and isinstance(moves[0].value, str | bool)]
        waiting += [(*steps, move) for moves in choices for move in moves if "text" not in move.kind]
        first_moves = [moves[0] for moves in new if moves]
        scenes += [Scene(name, query, moves) for moves in _together(library, name, query, steps, first_moves)]
    return _merged(library, _without_repeats(scenes))


def _together(library, name, query, steps, moves):
    """A move joins others unless it is declared to clear one, or takes one off the page. So none may reset another."""
    while moves:
        made, postponed = list(steps), []
        page = replay(library, name, query, made)
        for move in reversed(moves):  # the control that switches views tends to come first
            is_first = len(made) == len(steps)
            if not _are_on_offer(page, [move]) or (move.clears & {m.place for m in made} and not is_first):
                postponed.insert(0, move)
            elif _are_on_offer(make(page, move), [*made, move]):
                made.append(move)
            else:
                assert not is_first, f"{move} takes itself, or the way to it, off {name}"
                postponed.insert(0, move)
                page = replay(library, name, query, made)
        yield tuple(made)
        moves = postponed


def _are_on_offer(page, moves):
    widgets = widgets_of(page)
    for move in moves:
        if move.place not in widgets:
            return False
        if move.kind == "multiselect" and not set(move.value) <= set(widgets[move.place].options):
            return False
    return True


def _without_repeats(scenes):
    """A control that is moved on the way to another needs no scene of its own."""
    kept, moved = [], set()
    for scene in sorted(scenes, key=lambda scene: -len(scene.moves)):
        controls = {(move.place, move.label) for move in scene.moves}
        if not controls <= moved:
            kept.append(scene)
            moved |= controls
    # In the order found, with the default view first, since a page may stay on the item that was last chosen.
    return [scene for scene in scenes if scene in kept]


def _merged(library, scenes):
    """Each scene costs the browser a job and a reload, so those that do not touch one another become one."""
    kept = []
    for scene in scenes:
        for number, earlier in enumerate(kept):
            more = [move for move in scene.moves if move not in earlier.moves]
            both = replace(earlier, moves=(*earlier.moves, *more))
            if _can_stand(library, both):
                kept[number] = both
                break
        else:
            kept.append(scene)
    return kept


def _can_stand(library, scene):
    """Whether each move changes a control of its own, and all of them hold at the end."""
    if len({move.place for move in scene.moves}) < len(scene.moves):
        return False
    page = replay(library, scene.page, scene.query, ())
    for move in scene.moves:
        if _shown(page, move) in (ABSENT, move.value):
            return False
        make(page, move)
    return all(_shown(page, move) == move.value for move in scene.moves)


def _shown(page, move):
    """The value of the move's control, if the move can be made here."""
    if not _are_on_offer(page, [move]):
        return ABSENT
    widget = widgets_of(page)[move.place]
    if widget.label != move.label:
        return ABSENT
    if move.kind in CHOICES and move.value not in widget.options:
        return ABSENT
    return tuple(widget.value) if move.kind == "multiselect" else widget.value
