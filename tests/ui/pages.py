"""The whole app under AppTest: what a visitor does on a page, and what they can read off it.

page = Page(library, "bias", model=id, method="pca")
page.set("Words", "Occupations")
page.figure("axis"), page.rows("gaps"), page.csv("axis"), page.pin("axis"), page.text
"""

import base64
import io
import json
import os
from unittest.mock import patch

import pandas as pd
from selectolax.lexbor import LexborHTMLParser
from streamlit.components.v2.bidi_component.main import _make_trigger_id
from streamlit.components.v2.component_manager import BidiComponentManager
from streamlit.testing.v1 import AppTest

from explorer.jobs.board import JobBoard
from explorer.report.report import Report
from explorer.server import services
from tests.waiting import until

CONTROLS = (
    "text_input text_area number_input selectbox multiselect radio button_group toggle checkbox slider date_input"
).split()
PICTURE = "<svg xmlns='http://www.w3.org/2000/svg'/>"


def whole_app():
    from unittest.mock import patch

    import streamlit as st

    import app

    real = st.navigation

    def navigation(pages, **options):
        chosen = next(each for each in pages if (each.url_path or "start") == st.session_state["wanted"])
        real(pages, **options)
        chosen._can_be_called = True
        return chosen

    def switch_page(page, query_params):
        st.session_state["wanted"] = page.url_path or "start"
        st.query_params.from_dict(query_params)
        st.rerun()

    with patch.object(st, "navigation", navigation), patch.object(st, "switch_page", switch_page):
        app.main()


def plain(html):
    tree = LexborHTMLParser(html)
    for node in tree.css("style, script, nav"):
        node.decompose()
    for node in tree.css("p, li, td, th, dt, dd, h3, br"):
        node.insert_after(" ")
    return " ".join(tree.text().split())


class Page:
    """Each is one browser tab. A new one with the same `query` is a reload."""

    def __init__(self, library, name, /, **query):
        self.library = library
        self.app = AppTest.from_function(whole_app, default_timeout=120)
        self.open(name, **query)

    def open(self, name, /, **query):
        """Follow a link, in the same tab."""
        self.app.session_state["wanted"] = name
        self.app.query_params = {name: str(value) for name, value in query.items()}
        return self.run()

    def run(self, states=None):
        home = {"WORD2VEC_EXPLORER_HOME": str(self.library.root)}
        with (
            patch.dict(os.environ, home),
            patch.object(services, "start", lambda: None),
            # Each new AppTest would search every installed package for components. The app has only its own.
            patch.object(BidiComponentManager, "discover_and_register_components", lambda *_, **__: None),
        ):
            self.app._run(states) if states else self.app.run()
        faults = [(fault.message, fault.stack_trace[-3:]) for fault in self.app.exception]
        assert not faults, (self.query, faults)
        return self

    def reloaded(self):
        return Page(self.library, self.name, **self.query)

    def finish_jobs(self):
        """Wait for the background work, then draw the page again, as its poll would."""
        while True:
            until(lambda: not self._is_busy(), 180)
            self.run()
            if not self._is_busy():
                return self

    def _is_busy(self):
        return any(job.active for job in JobBoard(self.library.root).jobs())

    @property
    def name(self):
        return self.app.session_state["wanted"]

    @property
    def query(self):
        return {
            name: each[0] if isinstance(each, list) else each for name, each in self.app.query_params.items()
        }

    @property
    def text(self):
        """Every sentence and table on the page."""
        parts = [plain(each.proto.body) for each in self.app.get("html")]
        parts += [each.value for each in (*self.app.markdown, *self.app.caption, *self.app.toast)]
        parts += [plain(data["html"]) for data in self.components.values() if "html" in data]
        return "\n".join(parts)

    @property
    def errors(self):
        return [
            plain(each.proto.body) for each in self.app.get("html") if "wx-notice wx-error" in each.proto.body
        ]

    @property
    def components(self):
        return {each.proto.id.split("-", 2)[2]: json.loads(each.proto.json) for each in self._components()}

    def _components(self):
        return self.app.get("bidi_component")

    def control(self, label):
        (found,) = [each for kind in CONTROLS for each in self.app.get(kind) if each.label == label]
        return found

    def set(self, label, value):
        """An option is given by its label, as a visitor sees it."""
        self.control(label).set_value(value)
        return self.run()

    def button(self, name):
        """By its key, or else its label."""
        buttons = list(self.app.button)
        return ([b for b in buttons if b.key == name] or [b for b in buttons if b.label == name])[0]

    def press(self, name):
        self.button(name).click()
        return self.run()

    def send(self, key, event, value):
        """An event from a component, such as "clicked" with a word."""
        (component,) = [each for each in self._components() if each.proto.id.endswith(f"-{key}")]
        states = self.app._tree.get_widget_states()
        state = states.widgets.add(id=_make_trigger_id(component.proto.id, "events"))
        state.json_trigger_value = json.dumps([{"event": event, "value": value}])
        return self.run(states)

    def figure(self, key):
        return json.loads(self.components[key]["figure"])

    def rows(self, key):
        """A table's cells as text, with its headings first."""
        rows = LexborHTMLParser(self.components[key]["html"]).css("tr")
        return [[plain(cell.inner_html) for cell in row.css("th, td:not(.wx-track)")] for row in rows]

    def saved(self, button):
        """The name and the content of the file that a button gives."""
        file = self.press(button).components["unseen_file"]
        return file["name"], base64.b64decode(file["content"])

    def csv(self, key):
        return pd.read_csv(io.BytesIO(self.saved(f"csv_{key}")[1]), keep_default_na=False, na_values=[""])

    def pin(self, key):
        """Pin a table or a figure. The browser draws a figure's picture, so here that is blank."""
        before = {pin.id for pin in Report(self.library).pins()}
        if any(button.key == f"pin_{key}" for button in self.app.button):
            self.press(f"pin_{key}")
        else:
            self.send(key, "pinned", PICTURE)
        self.press("Pin it")
        (pin,) = [pin for pin in Report(self.library).pins() if pin.id not in before]
        return pin
