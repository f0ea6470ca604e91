"""What was read from a corpus, before and after it is saved."""

import numpy as np
import streamlit as st

from explorer.corpus.corpus import Corpus
from explorer.ui import safe, widgets


def summary(corpus: Corpus, *, complete: bool = True) -> None:
    more = "" if complete else "+"
    widgets.figures(
        documents=f"{corpus.n_documents:,}{more}",
        sentences=f"{corpus.n_sentences:,}{more}",
        words=f"{corpus.n_tokens:,}{more}",
        different_words=f"{len(corpus.words):,}{more}",
    )
    if not complete:
        safe.text(
            "These are the counts for the start of your text. All of it is read when you save.", "caption"
        )
    widgets.bullets(corpus.notes[:50])


def tokenised(corpus: Corpus, most: int = 8) -> None:
    """The first sentences, then some from further on."""
    spread = np.linspace(0, corpus.n_sentences - 1, most - 2).astype(int).tolist()
    chosen = sorted({*range(min(3, corpus.n_sentences)), *spread})
    rows = [(_shortened(corpus.sentence_text(i)), corpus.sentence(i)) for i in chosen]
    st.html(
        safe.render(
            "tokenised", [(text, words if len(words) <= 50 else [*words[:50], "…"]) for text, words in rows]
        )
    )


def _shortened(text: str) -> str:
    return text if len(text) <= 350 else text[:350] + "…"
