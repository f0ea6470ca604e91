"""What surrounds every page: the menu, the model picker, and turning an InputError into a message."""

from contextlib import suppress

import streamlit as st

from explorer.errors import InputError
from explorer.paths import APP_ROOT, ASSETS
from explorer.ui import job_view, pins, safe, session, url
from explorer.ui.serving import services
from explorer.vectors.model import SIDES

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
    "Check": {"evaluate": ("Evaluate", "fact_check"), "compare": ("Compare", "difference")},
    "Learn": {
        "learn": ("How it learns", "neurology"),
        "lessons": ("Lessons", "school"),
    },
    "Share": {"report": ("Report", "push_pin")},
}
_STYLE = f"<style>{(ASSETS / 'style.css').read_text('utf-8')}</style>"
_SCRIPT = f"<script>{(ASSETS / 'focus.js').read_text('utf-8')}</script>"


def run_page() -> None:
    services.start()
    if not session.open_library():
        st.title("This class has ended", anchor=False)
        st.write("Your teacher has closed it. To join another, reload this page and type the new code.")
        return
    groups = PAGES | ({"": PAGES[""] | {"class": ("Class", "groups")}} if session.is_teacher() else {})
    pages = st.session_state["pages"] = st.session_state.get("pages") or {
        name: st.Page(APP_ROOT / "pages" / f"{name}.py", title=title, url_path=name, default=name == "start")
        for group in groups.values()
        for name, (title, _) in group.items()
    }
    page = st.navigation(list(pages.values()), position="hidden")
    st.html(_STYLE)
    job_view.collect_awaited()
    with st.sidebar:
        st.html(f"<p class='wx-brand'>Word2Vec Explorer</p>{_SCRIPT}", unsafe_allow_javascript=True)
        _model_picker()
        _menu(groups)
    pins.start_page(uses_model=page.url_path in (*PAGES["Explore"], *PAGES["Check"]))
    if news := st.session_state.pop("news", None):
        st.toast(news)
    try:
        with suppress(session.PageEnd):
            page.run()
    except InputError as error:
        safe.notice(str(error), "error")
    with st.sidebar:
        job_view.elsewhere()


def _model_picker() -> None:
    models = session.library().models.usable()
    if (chosen := session.chosen_model(models)) is None:
        return
    if (wanted := url.read("model", "")) != chosen.id:
        if wanted:
            st.toast("The model in this link is no longer in the library, so another is shown.")
        session.choose_model(chosen.id)
    names = {item.id: item.name for item in models}
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall", wrap=False, key="picker"):
        st.selectbox(
            "Model",
            names,
            format_func=names.__getitem__,
            **url.linked("model", chosen.id, names, clears=["side"]),
        )
        if "output_vectors.npy" in chosen.manifest["files"]:
            with st.popover("", icon=":material/tune:", type="tertiary", help="Which vectors to explore"):
                st.radio(
                    "Vectors to explore",
                    SIDES,
                    format_func=SIDES.__getitem__,
                    **url.linked("side", "input", SIDES),
                )
                st.caption(
                    "Training gives each word an input and an output vector. The input ones are the usual choice."
                )
    if (side := session.side_of(chosen)) != "input":
        st.caption(f"Showing: {SIDES[side].lower()}")


def _menu(groups: dict[str, dict[str, tuple[str, str]]]) -> None:
    with st.container(key="menu"):
        for group, pages in groups.items():
            if group:
                st.html(f"<p class='wx-group'>{group}</p>")
            for name, (title, icon) in pages.items():
                session.link(name, title, icon)
