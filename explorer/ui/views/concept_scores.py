"""The second step on Concepts, which scores the documents, and its search by meaning."""

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from explorer.analysis import score_quotations, score_results
from explorer.analysis.designs import is_comparable, usual_column
from explorer.analysis.document_scores import Unit
from explorer.analysis.score_quotations import Quotations
from explorer.analysis.score_results import Dividing, Scoring
from explorer.analysis.suggestions import example_word, usual_neighbours
from explorer.corpus.corpus import Corpus
from explorer.corpus.passages import document_name
from explorer.corpus.uses import Uses
from explorer.phrasing import quoted
from explorer.spreadsheet import to_csv
from explorer.ui import components, controls, pins, retraining, safe, session, show, url, widgets
from explorer.ui.figures import concepts as figures
from explorer.ui.places import Address, Typed
from explorer.ui.views import comparing, concept_lists, document
from explorer.vectors.model import Model

_UNITS: dict[Unit, str] = {"document": "Documents", "sentence": "Sentences"}
_FEWEST_DOCUMENTS = 10  # with fewer, sentences are what there is to compare
_SHORT_PERIODS = 30


def score(current: session.Current) -> None:
    corpus = current.model.corpus_for("Scoring documents")
    row = st.container(horizontal=True, vertical_alignment="bottom")
    with row:
        first = concept_lists.choose(current)
        second = concept_lists.choose_the_other(current, first)
        usual: Unit = "document" if corpus.n_documents >= _FEWEST_DOCUMENTS else "sentence"
        of = controls.select("Score", Address("of", usual), _UNITS, width=140)
        by = _chosen_column(corpus)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        for name, chosen in (("list", first), ("against", second)):
            if chosen and chosen.draft:
                concept_lists.editor(chosen, name)
    against = concept_lists.concept_of(second) if second else None
    if against and not against.words:
        safe.notice("Type the words of the second list.")
        return
    scoring = Scoring(model=current.model, concept=concept_lists.concept_of(first), against=against, of=of)
    dividing = _dividing(current, by, row) if by else None
    if not _shows_a_document(current.model):
        _results(current, scoring, dividing)


def _chosen_column(corpus: Corpus) -> str:
    if not corpus.columns:
        return ""
    usual = usual_column(corpus)
    options = {"": "Nothing"} | {name: name for name in corpus.columns}
    place = Address("by", usual if is_comparable(corpus, usual) else "", clears=["within"])
    return controls.select("Compare by", place, options, width=170)


def _dividing(current: session.Current, by: str, row: DeltaGenerator) -> Dividing:
    column = comparing.settled(current, by)
    if not column.is_scale:
        return Dividing(by, column.reading)
    with row:
        return Dividing(by, column.reading, comparing.chosen_periods(_SHORT_PERIODS))


def _results(current: session.Current, scoring: Scoring, dividing: Dividing | None) -> None:
    division = score_results.divided(scoring.measure.corpus, dividing) if dividing else None
    result = score_results.means(scoring, dividing) if dividing else score_results.distribution(scoring)
    show.findings(result)
    within = url.read("within", "", division.names if division else ()) or None
    picture, side = st.columns([7, 5], gap="medium")
    with picture, st.container(gap="xsmall"):
        if division is None:
            drawing = figures.histogram(result.table)
        elif division.periods:
            drawing = figures.means_over_time(result.table, division.periods)
        else:
            drawing = figures.means_by_group(result.table)
        show.figure("scores", result, drawing, on_click=lambda name: url.choose(within=name))
        _download(scoring)
        show.caveats(result)
        widgets.missing_words(current.model, [*scoring.measure.words, *scoring.measure.against])
        retraining.show(current)
    with side, st.container(gap="xsmall"):
        if division:
            places = {"": "All of the text"} | {name: name for name in division.names}
            controls.select("Read from", Address("within", ""), places, label_visibility="collapsed")
        _quotations("extremes", score_quotations.extremes(scoring, dividing, within))


def _download(scoring: Scoring) -> None:
    if st.button(f"Download every {scoring.of}'s score", icon=":material/download:"):
        name = safe.file_name(pins.titled(f"{scoring.name} scores"), ".csv")
        components.save_file(to_csv(score_results.every_row(scoring)), name, "text/csv")


def _quotations(key: str, result: Quotations) -> None:
    def read(sentence: str) -> None:
        url.choose(at=sentence, stretch=None)

    components.clickable(key, "quotations", result.columns, on_click=read, file="study.html")
    show.tools(key, result)
    show.caveats(result)


def _shows_a_document(model: Model) -> bool:
    """If one has been opened, at the sentence that the address gives."""
    corpus = model.corpus_for("Showing a document")
    sentence = url.read("at", -1, range(corpus.n_sentences))
    if sentence < 0:
        return False
    start, end = corpus.sentence_starts[sentence : sentence + 2, None]
    document.show(model, Uses(corpus, start, end, np.array([sentence])), int(start[0]))
    return True


def search(current: session.Current) -> None:
    model = current.model
    corpus = model.corpus_for("Searching by meaning")
    word = example_word(model)
    example = " ".join([word, *usual_neighbours(model, word, 2)])
    place = Typed("sentence", example, clears=["like", "at"], scope=current.id)
    text = controls.text(
        "Type a sentence, or a few words", place, icon=":material/search:", max_chars=url.LONGEST
    )
    if _shows_a_document(model):
        return
    like = url.read("like", -1, range(corpus.n_documents))
    if like >= 0:
        with st.container(horizontal=True, vertical_alignment="center"):
            safe.text(f"Most like the document {quoted(document_name(corpus, like))}.", "lead")
            st.button(
                "Search for the sentence instead", type="tertiary", on_click=url.choose, kwargs={"like": None}
            )
        result = score_quotations.like_a_document(model, like)
    else:
        result = score_quotations.like_a_text(model, text or example)
    with st.container(gap="xsmall"):
        _quotations("closest", result)
