"""What was read from a corpus, before and after it is saved."""

from importlib.util import find_spec
from itertools import islice

import numpy as np
import pandas as pd
import streamlit as st

from explorer.corpus.corpus import NAME, Corpus
from explorer.corpus.parts import Rule, labels_in, matching, numbers_in
from explorer.corpus.passages import document_name, passages
from explorer.corpus.sufficiency import repeated_share, verdict
from explorer.corpus.tokeniser import is_japanese
from explorer.library.shelf import Item
from explorer.phrasing import counted, quoted
from explorer.training.defaults import suggested_min_count
from explorer.ui import components, controls, safe, session, url, widgets
from explorer.ui.figures.words import frequency_figure

_SUDACHI = "Japanese is split better by Sudachi, which is among an upload's Options."
_INSTALL_SUDACHI = "To get it, start the app with: uv run --extra japanese word2vec-explorer"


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
    notes = list(corpus.notes)
    if (share := repeated_share(corpus)) >= 0.1:
        notes.insert(
            0,
            f"{share:.0%} of the text is repeated sentences, which can make results look steadier than they are.",
        )
    if copies:
        way_out = "" if saved else " Options can drop them."
        notes.insert(
            0,
            f"{counted(copies, 'document repeats', 'documents repeat')} an earlier one word for word.{way_out}",
        )
    if not corpus.options.sudachi and is_japanese(corpus.words):
        notes.insert(0, _SUDACHI if find_spec("sudachipy") else f"{_SUDACHI} {_INSTALL_SUDACHI}")
    widgets.bullets(notes[:4])
    if len(notes) > 4:
        with st.expander(f"{counted(len(notes) - 4, 'more note')}"):
            widgets.bullets(notes[4:1000])
    view = controls.tabs("view", ["Text", "Vocabulary", "Documents"])
    if view == "Text":
        _tokenised(corpus, 0, corpus.n_sentences)
    elif view == "Vocabulary":
        _vocabulary(corpus)
    else:
        _documents(corpus, saved)


def _tokenised(corpus: Corpus, start: int, end: int) -> None:
    """The first sentences of a stretch, then some from further on."""
    spread = np.linspace(start, end - 1, 7).astype(int).tolist()
    chosen = sorted({*range(start, min(start + 4, end)), *spread})
    rows = [(corpus.sentence_text(i), corpus.sentence(i)) for i in chosen]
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
    keep, is_copy = np.ones(corpus.n_documents, bool), corpus.first_copy != np.arange(corpus.n_documents)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        if name := st.text_input("Find by name", width=220):
            keep &= corpus.documents[NAME].str.contains(name, case=False, regex=False).to_numpy()
        if rule := _rule(corpus):
            keep &= matching(corpus, rule)
        if is_copy.any() and st.toggle("Only duplicates"):
            keep &= is_copy
    if saved and keep.any() and not keep.all():
        _save_part(saved, keep)
    elif corpus.n_documents > 1:
        st.caption(
            f"To leave documents out, {'' if saved else 'save the corpus, then '}find or choose them here."
        )

    shown = np.flatnonzero(keep)[:50]
    if not len(shown):
        st.caption("No document matches.")
        return
    with st.expander("See how one was read", expanded=len(shown) == 1):
        one = st.selectbox("Document", shown.tolist(), format_func=lambda i: document_name(corpus, i))
        _tokenised(corpus, *corpus.document_starts[one : one + 2].tolist())
    table = corpus.documents.iloc[shown].copy()
    table.insert(1, "words read", np.diff(corpus.document_bounds)[shown], allow_duplicates=True)
    if is_copy[shown].any():
        names = [document_name(corpus, corpus.first_copy[i]) if is_copy[i] else "" for i in shown]
        table.insert(2, "duplicate of", names, allow_duplicates=True)
    cells = table.astype(str).map(lambda cell: cell[:80]).to_numpy().tolist()
    st.html(safe.render("table", list(table.columns), cells))
    if keep.sum() > len(shown):
        st.caption(f"The first {len(shown):,} of {keep.sum():,}. Find others by name, or download them all.")
    components.toolbar("documents", "Documents", lambda: corpus.documents[keep])


def _save_part(saved: Item, found: np.ndarray) -> None:
    with st.container(horizontal=True):
        for label, keep in (("with only", found), ("without", ~found)):
            if st.button(f"Save a copy {label} {counted(found.sum(), 'document')}"):
                name, rule = f"{saved.name}, part", {"without": np.flatnonzero(~keep).tolist()}
                url.write(job=session.submit("part", name, corpus=saved.id, rule=rule, name=name))
                st.rerun()


def _rule(corpus: Corpus) -> Rule | None:
    if (
        column := st.selectbox(
            "Or choose by", [NAME, *corpus.columns], None, placeholder="Choose a column", width=220
        )
    ) is None:
        return None
    if (numbers := numbers_in(corpus, column)) is None:
        values = st.multiselect("Which", labels_in(corpus, column).index[:1000])
        return {"column": column, "values": values} if values else None
    low = st.number_input("From", value=float(numbers.min()), format="%g", step=1.0)
    high = st.number_input("To", value=float(numbers.max()), format="%g", step=1.0)
    return {"column": column, "from": low, "below": float(np.nextafter(high, np.inf))}
