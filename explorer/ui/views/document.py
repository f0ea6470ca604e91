"""A whole document, opened at one place in it."""

import streamlit as st

from explorer.analysis import concordance, concordance_results
from explorer.analysis.concordance import MOST_SENTENCES
from explorer.corpus.corpus import Corpus
from explorer.corpus.passages import document_name
from explorer.corpus.uses import Uses
from explorer.ui import components, pins, safe, session, url, widgets
from explorer.vectors.model import Model

_MOST_FACTS = 8
_LONGEST_FACT = 60


def show(model: Model, uses: Uses, here: int) -> None:
    """The uses are marked. `here` is the token at which one starts; the address holds it as `at`."""
    corpus = uses.corpus
    chosen = uses[uses.starts == here]
    number = int(chosen.documents[0])
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button("Back", icon=":material/arrow_back:", on_click=url.choose, kwargs={"at": None})
        st.html(safe.render("item", document_name(corpus, number), _facts(corpus, number)))
        if st.button("Pin this passage", type="tertiary", icon=":material/push_pin:"):
            pins.offer(concordance_results.passage_result(model, here, int(chosen.ends[0])))
        if corpus.n_documents > 1 and st.button(
            "Documents like this", type="tertiary", icon=":material/search:"
        ):
            url.choose(at=None)
            session.go("concepts", view="Search by meaning", like=number)

    whole = range(*corpus.document_starts[number : number + 2])
    stretches = range(-(-len(whole) // MOST_SENTENCES))
    stretch = url.read("stretch", whole.index(chosen.sentences[0]) // MOST_SENTENCES, stretches)
    sentences = whole[stretch * MOST_SENTENCES : (stretch + 1) * MOST_SENTENCES]
    components.clickable(
        "document", "document", concordance.paragraphs(uses, here, sentences), file="study.html"
    )
    if len(stretches) > 1:
        with st.container(horizontal=True, vertical_alignment="center", key="repeatable_stretches"):
            widgets.step("Earlier", stretch > 0, stretch=stretch - 1)
            widgets.step("Later", stretch + 1 in stretches, stretch=stretch + 1)
            st.caption(f"Stretch {stretch + 1} of {len(stretches)}")


def _facts(corpus: Corpus, document: int) -> str:
    cells = corpus.documents.iloc[document][corpus.columns[:_MOST_FACTS]]
    return " · ".join(f"{name}: {cell[:_LONGEST_FACT]}" for name, cell in cells.items() if cell)
