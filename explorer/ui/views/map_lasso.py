"""Lassoed regions of the map. Each is kept with its model, so that a link can name it."""

import pandas as pd
import streamlit as st

from explorer.analysis.map_results import lassoed
from explorer.analysis.projection import FEWEST_WORDS
from explorer.library.shelf import id_for
from explorer.phrasing import counted, quoted
from explorer.ui import components, safe, session, show, url

_MOST_LISTED = 60


def keep(current: session.Current, caught: list[str]) -> None:
    words = current.model.known(map(str, caught))
    if not words:
        return
    id = id_for("region", words)
    session.library().add_result(current.id, id, pd.DataFrame({"word": words}))
    url.choose(lasso=id, word=None)


def region(current: session.Current, id: str) -> list[str]:
    """Empty if this model has no such region."""
    table = session.library().result(current.id, id)
    if table is None or list(table) != ["word"]:
        return []
    return table["word"].tolist()


def why_absent(current: session.Current, id: str) -> str:
    library = session.library()
    for item in library.models.usable():
        if item.id != current.id and library.results(item.id).find(id):
            return f"The lassoed region belongs to another model, {quoted(item.label)}, so it is not shown."
    return "The lassoed region in this link is no longer in the library."


def panel(current: session.Current) -> bool:
    """Whether there was a lasso to show."""
    id = url.read("lasso", "")
    if not id:
        return False
    words = region(current, id)
    if not words:
        safe.notice(why_absent(current, id), "warning")
        st.button("Clear", on_click=_clear)
        return False

    is_enough = len(words) >= FEWEST_WORDS["pca"]
    with st.container(border=True):
        st.markdown(f"**{counted(len(words), 'word')} in the lasso**")
        with st.container(horizontal=True, gap="xsmall", vertical_alignment="center"):
            if st.button("Isolate", type="primary", disabled=not is_enough, help="Map only these words."):
                url.choose(show="region", region=id, lasso=None, word=None, find=None)
                st.rerun()
            st.button("Clear", on_click=_clear)
            show.tools("lasso", lassoed(words))
        if not is_enough:
            st.caption(f"To isolate words, lasso at least {FEWEST_WORDS['pca']}.")
        components.clickable("lassoed", "chips", words[:_MOST_LISTED])
    return True


def _clear() -> None:
    url.choose(lasso=None)
