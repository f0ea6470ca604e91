"""What was read from a corpus, before and after it is saved."""

from itertools import islice

import numpy as np
import pandas as pd
import streamlit as st

from explorer.corpus.corpus import Corpus
from explorer.corpus.parts import Rule, labels_in, matching, numbers_in
from explorer.corpus.passages import document_name, passages
from explorer.corpus.sufficiency import verdict
from explorer.library.shelf import Item
from explorer.phrasing import counted, quoted
from explorer.training.defaults import suggested_min_count
from explorer.ui import components, safe, session, url, widgets
from explorer.ui.figures.words import frequency_figure


def what_was_read(corpus: Corpus, saved: Item | None = None, *, complete: bool = True) -> None:
    more = "" if complete else "+"
    counts, judgement = st.columns([5, 4], vertical_alignment="center")
    with counts:
        widgets.key_numbers(
            documents=f"{corpus.n_documents:,}{more}",
            sentences=f"{corpus.n_sentences:,}{more}",
            words=f"{corpus.n_tokens:,}{more}",
            different_words=f"{len(corpus.words):,}{more}",
        )
    with judgement:
        safe.notice(
            verdict(corpus)
            if complete
            else "This is the start of your text. All of it is read when you save."
        )
    copies = corpus.n_documents - len(np.unique(corpus.first_copy))
    notes = corpus.notes + [
        f"{counted(copies, 'document repeats', 'documents repeat')} an earlier one word for word."
    ] * bool(copies)
    widgets.bullets(notes[:4])
    if len(notes) > 4:
        with st.expander(f"{counted(len(notes) - 4, 'more note')}"):
            widgets.bullets(notes[4:1000])
    view = widgets.tabs("view", ["Text", "Vocabulary", "Documents"])
    if view == "Text":
        _tokenised(corpus)
    elif view == "Vocabulary":
        _vocabulary(corpus)
    else:
        _documents(corpus, saved)


def _tokenised(corpus: Corpus) -> None:
    """The first sentences, then some from further on."""
    spread = np.linspace(0, corpus.n_sentences - 1, 7).astype(int).tolist()
    rows = [
        (corpus.sentence_text(i), corpus.sentence(i))
        for i in sorted({*range(min(4, corpus.n_sentences)), *spread})
    ]
    shortened = [
        (text[:350] + "…" * (len(text) > 350), words[:60] + ["…"] * (len(words) > 60)) for text, words in rows
    ]
    st.html(safe.render("tokenised", shortened))


def _vocabulary(corpus: Corpus) -> None:
    words, picture = st.columns([2, 3], gap="medium")
    with words:
        wanted = (
            corpus.tokeniser.normalise(st.text_input("Search the vocabulary", live=True))
            .strip()
            .replace(" ", "_")
        )
        exact = [corpus.ids[wanted]] if wanted and wanted in corpus.ids else []
        found = list(
            dict.fromkeys([*exact, *islice((i for i, word in enumerate(corpus.words) if wanted in word), 12)])
        )
        rows = [[{"words": [corpus.words[i]]}, f"{corpus.frequencies[i]:,}", f"{i + 1:,}"] for i in found]
        if not found:
            safe.text(f"No word contains {quoted(wanted)}.", "caption")
        components.table(
            "vocabulary",
            "Vocabulary",
            ["Word", "Times seen", "Rank"],
            rows,
            whole=lambda: pd.DataFrame({"word": corpus.words, "count": corpus.frequencies}),
        )
    with picture:
        components.figure(
            "frequencies",
            frequency_figure(corpus.frequencies, suggested_min_count(corpus)),
            "Word frequencies",
        )
        if quotes := passages(corpus, url.read("word", ""), limit=4):
            st.html(safe.render("passages", quotes))


def _documents(corpus: Corpus, saved: Item | None) -> None:
    keep, rule = np.ones(corpus.n_documents, bool), None
    if saved and corpus.columns:
        with st.container(horizontal=True, vertical_alignment="bottom"):
            if rule := _rule(corpus):
                keep = matching(corpus, rule)
                if st.button(f"Save these {keep.sum():,} as a corpus", disabled=not keep.any()):
                    name = f"{saved.name}, part"
                    url.write(job=session.submit("part", name, corpus=saved.id, rule=rule, name=name))
                    st.rerun()
    is_copy = corpus.first_copy != np.arange(corpus.n_documents)
    if is_copy.any() and st.toggle("Show only duplicates"):
        keep = keep & is_copy
    shown = np.flatnonzero(keep)[:50]
    table = corpus.documents.iloc[shown].copy()
    table.insert(1, "words read", np.diff(corpus.document_bounds)[shown], allow_duplicates=True)
    if len(copies := np.flatnonzero(corpus.first_copy[shown] != shown)):
        names = np.full(len(shown), "", object)
        names[copies] = [document_name(corpus, first) for first in corpus.first_copy[shown[copies]]]
        table.insert(2, "duplicate of", names, allow_duplicates=True)
    st.html(
        safe.render(
            "table", list(table.columns), table.astype(str).map(lambda cell: cell[:80]).to_numpy().tolist()
        )
    )
    if keep.sum() > len(shown):
        st.caption(f"The first {len(shown):,} of {keep.sum():,}.")
    components.toolbar("documents", "Documents", lambda: corpus.documents[keep])


def _rule(corpus: Corpus) -> Rule | None:
    if (
        column := st.selectbox("Filter by", corpus.columns, None, placeholder="Choose a column", width=220)
    ) is None:
        return None
    if (numbers := numbers_in(corpus, column)) is None:
        values = st.multiselect("Keep", labels_in(corpus, column).index[:1000])
        return {"column": column, "values": values} if values else None
    low = st.number_input("From", value=float(numbers.min()), format="%g", step=1.0)
    high = st.number_input("To", value=float(numbers.max()), format="%g", step=1.0)
    return {"column": column, "from": low, "below": float(np.nextafter(high, np.inf))}
