"""Setting and reading any kind of control in the browser, wherever on the page it is tucked away."""

import datetime
import re
from contextlib import suppress

from playwright.sync_api import TimeoutError as PlaywrightTimeout
from playwright.sync_api import expect

from tests.waiting import until

POPOVERS = '[data-testid="stPopoverButton"]:visible:enabled'
FIND = """(pattern) => [...document.querySelectorAll('[class*="st-key-"]')]
    .filter((each) => each.checkVisibility() && each.dataset.stale !== "true")
    .flatMap((each) => [...each.classList]).find((name) => new RegExp(pattern).test(name))"""


class Panel:
    def __init__(self, user):
        self.user, self.page = user, user.page
        self.popover_of = {}  # where each was last found

    def find(self, place):
        if (control := self._in_view(place)) is not None:
            return control
        self.close()
        for folded in self.page.locator("details:not([open]) > summary").all()[::-1]:
            folded.click()
        if (control := self._in_view(place)) is not None:
            return control
        count = self.page.locator(POPOVERS).count()
        for number in sorted(range(count), key=lambda n: (n != self.popover_of.get(place), n == 0)):
            self.page.locator(POPOVERS).nth(number).click()
            self.page.locator(
                '[data-testid="stPopoverBody"]:visible [class*="st-key-"], [data-testid="stPopoverBody"]:visible button'
            ).first.wait_for()
            if (control := self._in_view(place)) is not None:
                self.popover_of[place] = number
                return control
            self.close()
        for tab in self.page.get_by_role("tab").all():
            with suppress(PlaywrightTimeout):  # its expander has just closed, and is opened on the next try
                tab.click(timeout=2000)
            if (control := self._in_view(place)) is not None:
                return control
        return None

    def _in_view(self, place):
        name = self.page.evaluate(FIND, rf"^st-key-{re.sub('[^a-zA-Z0-9_-]', '-', place)}_\d+$")
        return self.page.locator(f".{name}") if name else None

    def close(self):
        body = self.page.locator('[data-testid="stPopoverBody"]:visible')
        while body.count():  # one that has only just opened ignores the click
            self.page.mouse.click(1275, 2)
            with suppress(AssertionError):
                expect(body).to_have_count(0, timeout=400)

    def make(self, move):
        control = until(lambda: self.find(move.place), 30)
        if move.kind in ("text_input", "text_area", "number_input"):
            field = control.locator("input, textarea")
            field.fill(str(move.value))
            field.blur()
        elif move.kind in ("selectbox", "multiselect"):
            option = move.value if move.kind == "selectbox" else move.value[-1]
            self.user.pick_from(control.get_by_role("combobox"), option)
            control.get_by_role("combobox").blur()
        elif move.kind == "radio":
            control.get_by_text(move.value, exact=True).click()
        elif move.kind == "button_group":
            control.get_by_role("radio", name=move.value, exact=True).click()
        elif move.kind == "slider":
            slider = control.get_by_role("slider")
            slider.press("ArrowRight" if move.value > self.value_of(move) else "ArrowLeft")
        elif move.kind == "date_input":
            day = control.get_by_role("spinbutton", name=re.compile("^day"))
            day.press("ArrowUp" if move.value > self.value_of(move) else "ArrowDown")
            day.blur()
        elif self.value_of(move) != move.value:
            control.locator("label").first.click()
        self.user.settle(pause=80)

    def value_of(self, move):
        control = until(lambda: self.find(move.place), 30)
        if move.kind in ("text_input", "text_area"):
            return control.locator("input, textarea").input_value()
        if move.kind == "number_input":
            return float(control.locator("input").input_value())
        if move.kind == "selectbox":
            return control.get_by_role("combobox").input_value()
        if move.kind == "multiselect":
            return tuple(control.locator("[data-tag]").all_inner_texts())
        if move.kind == "radio":
            return control.locator("label:has(input:checked)").inner_text()
        if move.kind == "button_group":
            return " ".join(control.get_by_role("radio", checked=True).all_inner_texts())
        if move.kind == "slider":
            return float(control.get_by_role("slider").input_value())
        if move.kind == "date_input":
            parts = (
                control.get_by_role("spinbutton", name=re.compile(f"^{n}")) for n in ("year", "month", "day")
            )
            return datetime.date(*(int(part.get_attribute("aria-valuenow")) for part in parts))
        return control.locator("input").is_checked()
