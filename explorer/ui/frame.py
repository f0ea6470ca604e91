"""What surrounds every page: the menu, the model picker, and turning an InputError into a message."""

from contextlib import suppress
from typing import Any
from urllib.parse import urlencode

import streamlit as st

from explorer.errors import InputError
from explorer.jobs.lanes import Lane
from explorer.paths import APP_ROOT, ASSETS
from explorer.server import services
from explorer.ui import (
    binding,
    components,
    controls,
    dialogs,
    job_view,
    news,
    pins,
    retraining,
    revisit,
    safe,
    session,
    url,
)
from explorer.ui.places import Address
from explorer.vectors.model import SIDES


def _read(*names: str) -> str:
    return "".join((ASSETS / name).read_text("utf-8") for name in names)


# group: {file and URL: (title, icon)}
PAGES = {
    "": {"start": ("Start", "home")},
    "Build": {
        "corpus": ("Corpus", "description"),
        "train": ("Train", "model_training"),
        "models": ("Models", "inventory_2"),
    },
    "Explore": {
        "neighbours": ("Neighbours", "hub"),
        "analogies": ("Analogies", "compare_arrows"),
        "map": ("Map", "scatter_plot"),
        "bias": ("Bias", "balance"),
    },
    "Study": {
        "passages": ("Passages", "format_quote"),
        "change": ("Change", "timeline"),
        "concepts": ("Concepts", "category"),
    },
    "Check": {"evaluate": ("Evaluate", "fact_check"), "compare": ("Compare", "difference")},
    "Learn": {
        "learn": ("How it learns", "neurology"),
        "lessons": ("Lessons", "school"),
    },
    "Share": {"report": ("Report", "push_pin")},
}
# On one line, since Streamlit looks at the indent of each, every time.
_STYLE = f"<style>{' '.join(_read('parts.css', 'style.css').split())}</style>"
_SCRIPTS = "".join(f"<script>{{{_read(name)}}}</script>" for name in ("links.js", "double_click.js"))
_USING_THE_MODEL = (*PAGES["Explore"], *PAGES["Study"], *PAGES["Check"])
_ON_SIDES = (
    "Pooled vectors average the single run and its ten retrainings, which makes them steadier. "
    "The single run is plain word2vec, and stands in until they are ready. It also has output vectors, "
    "unless it was trained with a hierarchical softmax."
)
# Workers get ready while the visitor reads the page.
_WORK_TO_COME = {
    "corpus": [Lane.PREVIEW],
    "train": [Lane.MAIN, Lane.BACKGROUND],
    "lessons": [Lane.MAIN],
    "neighbours": [Lane.SKETCH],
    "analogies": [Lane.SKETCH],
    "map": [Lane.SKETCH],
}
_LONGEST_IN_PICKER = 22  # characters
Groups = dict[str, dict[str, tuple[str, str]]]


def run_page() -> None:
    services.start()
    if not session.open_library():
        st.title("This class has ended", anchor=False)
        st.write("Your teacher has closed it. To join another, reload this page and type the new code.")
        return
    groups = _groups()
    page = st.navigation(list(_pages(groups).values()), position="hidden")
    url.enter(page.url_path or "start")
    binding.save_edits()

    st.html(_STYLE)
    uses_model = page.url_path in _USING_THE_MODEL
    job_view.collect_awaited(uses_model)
    newly_pooled = session.take_newly_pooled()
    with st.sidebar:
        st.html(f"<p class='wx-brand'>Word2Vec Explorer</p>{_SCRIPTS}", unsafe_allow_javascript=True)
        with st.container():
            _model_picker()
        _menu(groups)
    retraining.start_page(newly_pooled)
    pins.start_page(uses_model)
    components.start_page()
    session.follow_a_click()

    above = st.container()
    try:
        with suppress(session.PageEnd):
            page.run()
    except InputError as error:
        safe.notice(str(error), "error")

    if uses_model:
        revisit.remember()
    with above:
        news.show_notices()
    with st.sidebar:
        job_view.elsewhere()
        if uses_model:
            retraining.watch_if_unshown()
    services.expect(*_WORK_TO_COME.get(url.page(), ()))
    dialogs.show_open()
    news.show_toasts()


def _groups() -> Groups:
    if not session.is_teacher():
        return PAGES
    return PAGES | {"": PAGES[""] | {"class": ("Class", "groups")}}


def _pages(groups: Groups) -> dict[str, Any]:
    if "pages" not in st.session_state:
        st.session_state["pages"] = {
            name: st.Page(
                APP_ROOT / "pages" / f"{name}.py", title=title, url_path=name, default=name == "start"
            )
            for group in groups.values()
            for name, (title, _) in group.items()
        }
    return st.session_state["pages"]


def _model_picker() -> None:
    models = session.library().models.usable()
    chosen = session.chosen_model(models)
    if chosen is None:
        if url.holds("model"):
            controls.say_gone("model")
        return
    if not url.read("model", ""):
        url.write(model=chosen.id)
    labels = {item.id: item.label for item in models}
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall", wrap=False, key="picker"):
        controls.select("Model", Address("model", chosen.id, clears=["side"]), labels)
        sides = {side: SIDES[side] for side in session.sides_of(chosen)}
        if len(sides) > 1:
            with st.popover("", icon=":material/tune:", type="tertiary", help="Which vectors to explore"):
                controls.radio("Vectors to explore", Address("side", next(iter(sides))), sides)
                st.caption(_ON_SIDES)
    if url.read("model", "") != chosen.id:
        controls.say_gone("model", instead=chosen.label)
    if len(chosen.label) > _LONGEST_IN_PICKER:  # cut short, a derived model's name is its original's
        safe.text(chosen.label, "caption")
    side = session.side_of(chosen)
    if len(sides) > 1 and side != "pooled":
        st.caption(f"Showing: {SIDES[side].lower()}")


def _menu(groups: Groups) -> None:
    """One element, where seventeen of Streamlit's links would be a tenth of a page's cost. See links.js."""
    here = url.page()
    carried = session.carried()
    as_left = revisit.queries()

    def link(page: str, title: str, icon: str) -> tuple[str, str, str, bool]:
        path = "" if page == "start" else page
        query = urlencode(carried | as_left.get(page, {}))
        return f"./{path}?{query}", title, icon, page == here

    links = {group: [link(page, *look) for page, look in pages.items()] for group, pages in groups.items()}
    with st.container(key="menu"):
        st.html(safe.render("menu", links))
