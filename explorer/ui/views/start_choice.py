"""What training starts from: nothing, a model in the library, or a download."""

from dataclasses import dataclass

import streamlit as st

from explorer.cache import cached
from explorer.corpus.catalogue import catalogue
from explorer.corpus.corpus import Corpus
from explorer.corpus.sufficiency import is_english, wants_a_start
from explorer.training.start import check_coverage, coverage_of
from explorer.ui import controls, news, safe, session
from explorer.ui.places import Kept
from explorer.vectors.model import Model

_NOTHING = ""
_FOR_ENGLISH = ("glove-wiki-gigaword-100", "minilm-english")
_FOR_ANY_LANGUAGE = ("minilm-multilingual",)
_DOWNLOADED_DIMENSIONS = 100
_ABOUT = (
    "A start gives each word a head start from a large model, and your text then moves it. "
    "Bias and Neighbours keep apart what was inherited and what your text added."
)


@dataclass(frozen=True)
class Choice:
    """A model's id or a download's key, or neither."""

    model: str | None = None
    download: str | None = None
    name: str = ""
    dimensions: int | None = None


def choose(corpus_id: str) -> Choice:
    options = _options()
    place = _place(corpus_id)
    if place.read() not in options:
        _follow(place)
    chosen = controls.select("Start from", place, options, help=_ABOUT)
    if chosen == _NOTHING:
        return Choice()
    if chosen in catalogue():
        return Choice(download=chosen, name=catalogue()[chosen].title, dimensions=_DOWNLOADED_DIMENSIONS)
    item = session.library().models.item(chosen)
    return Choice(model=item.id, name=item.name, dimensions=item.manifest.dimensions)


def explain(choice: Choice) -> None:
    if choice.dimensions is None:
        return
    text = f"It will have {choice.dimensions} dimensions, like the model that it starts from."
    if choice.download:
        entry = catalogue()[choice.download]
        text = f"{entry.title} is a download of {entry.download} (licence: {entry.licence}), kept on Models. {text}"
    safe.text(text, "caption")


def check(choice: Choice, corpus: Corpus, min_count: int) -> None:
    """Raises the InputError that training would, if the start is for another language."""
    if choice.model is None:
        return
    model = session.library().model(choice.model)
    if model.splitter is None:  # a token table takes seconds to load, and is left to the job
        check_coverage(choice.name, _coverage(model, corpus, min_count))


@cached
def _coverage(model: Model, corpus: Corpus, min_count: int) -> float:
    return coverage_of(model, corpus.words[: corpus.vocabulary_size(min_count)])


def recommend(corpus_id: str, corpus: Corpus) -> bool:
    """One sentence and one button, where a start would help. True when it is pressed, and the start chosen."""
    start = _suitable(corpus) if wants_a_start(corpus) else None
    if start is None:
        return False
    with st.container(horizontal=True, vertical_alignment="center"):
        safe.text(
            "A text of this size gives better neighbours if it adds to what a large model has already learnt."
        )
        if not st.button("Start from a large model", "use_a_start"):
            return False
    _place(corpus_id).write(start)
    return True


def _place(corpus_id: str) -> Kept[str]:
    return Kept(corpus_id, "start", _NOTHING)


def _follow(place: Kept[str]) -> None:
    """A download that has been made is now a model. A model that has gone is not replaced in silence."""
    downloaded = _downloaded().get(place.read())
    if downloaded is None:
        news.notice(
            "The start that you chose is no longer in the library, so training would start from nothing."
        )
    place.write(downloaded or _NOTHING)


def _downloaded() -> dict[str, str]:
    """The library's models, by their key in the catalogue."""
    return {
        item.manifest.sample: item.id for item in session.library().models.usable() if item.manifest.sample
    }


def _downloads() -> list[str]:
    if session.library().quotas:  # a student has what the teacher has published
        return []
    downloaded = _downloaded()
    return [
        key for key in (*_FOR_ENGLISH, *_FOR_ANY_LANGUAGE) if key in catalogue() and key not in downloaded
    ]


def _options() -> dict[str, str]:
    options = {_NOTHING: "Nothing"}
    options |= {item.id: item.label for item in session.library().models.usable()}
    for key in _downloads():
        options[key] = f"Download {catalogue()[key].title} ({catalogue()[key].download})"
    return options


def _suitable(corpus: Corpus) -> str | None:
    """One that is here already, if there is any."""
    keys = (*_FOR_ENGLISH, *_FOR_ANY_LANGUAGE) if is_english(corpus) else _FOR_ANY_LANGUAGE
    downloaded = _downloaded()
    here = [downloaded[key] for key in keys if key in downloaded]
    to_fetch = [key for key in keys if key in _downloads()]
    return next(iter([*here, *to_fetch]), None)
