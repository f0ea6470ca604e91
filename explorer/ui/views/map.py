"""A projection on the page: the map while it moves and when it is done, its caption, and the lasso."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from explorer.analysis.projection import METHODS, fitted, project, time_lapse, unpacked, words_to_map
from explorer.library.jobs import Job
from explorer.library.library import id_for
from explorer.phrasing import counted
from explorer.ui import components, job_view, pins, results, session, url
from explorer.ui.serving import services
from explorer.ui.views.map_controls import colouring, region
from explorer.ui.word_map import points, word_map
from explorer.vectors.model import Model

HEIGHT = 475
_CITATIONS = {
    "pca": "",
    "tsne": ", by openTSNE (Poličar et al. 2024) with seed {}",
    "umap": ", by UMAP (McInnes et al. 2018) with seed {}",
}


@dataclass(frozen=True)
class Request:
    method: str
    words: int | tuple[str, ...]
    components: tuple[int, ...]
    seed: int

    @property
    def arguments(self) -> dict[str, Any]:
        return {
            "method": self.method,
            "words": self.words,
            "dimensions": len(self.components),
            "seed": self.seed,
        }


@lru_cache(maxsize=16)
def _pca(model: Model, words: int | tuple[str, ...], components: tuple[int, ...]) -> pd.DataFrame:
    return project(model, "pca", words, components=components)


def state_of(current: session.Current, request: Request) -> pd.DataFrame | Job | None:
    """The finished map, or its job. A map that this visitor has moved on from is cancelled."""
    if request.method == "pca":
        found: pd.DataFrame | Job | None = _pca(current.model, request.words, request.components)
    else:
        words_to_map(current.model, request.method, request.words)
        # What cannot be mapped is refused here, at once.
        _pca(current.model, request.words, request.components)
        found = results.look_up(current, "map", request.arguments)
    awaited = found.id if isinstance(found, Job) else None
    if (earlier := st.session_state.get("map_job")) and earlier != awaited:
        services.runner().cancel(session.library(), earlier)
        session.board().remove(earlier)
    st.session_state["map_job"] = awaited
    return found


def _drawn(model: Model, request: Request, places: np.ndarray, colour: tuple[str, str]) -> str:
    words = _pca(model, request.words, request.components)["word"].tolist()
    view, places = id_for(id(model.words), request.arguments, request.components), fitted(places)
    return points(
        words,
        [places],
        view=view,
        **colouring(model, words, places, *colour),
    )


@lru_cache(maxsize=8)
def _drawn_still(model: Model, request: Request, places: bytes, colour: tuple[str, str]) -> str:
    return _drawn(
        model, request, np.frombuffer(places, np.float32).reshape(-1, len(request.components)), colour
    )


def show(
    current: session.Current, request: Request, found: pd.DataFrame | Job | None, colour: tuple[str, str]
) -> None:
    """Until its job has a first layout, a map shows PCA."""
    start = _pca(current.model, request.words, request.components)
    places = (found if isinstance(found, pd.DataFrame) else start).iloc[:, 1:].to_numpy()
    if isinstance(found, Job) and "frame" in found.details:
        drawn = _drawn(
            current.model, request, unpacked(found.details["frame"]).reshape(-1, len(start)).T, colour
        )
    else:
        drawn = _drawn_still(current.model, request, places.tobytes(), colour)
    _mount(current, drawn, title := f"{METHODS[request.method]} map", request.words)
    pins.cite(
        f"The {title} shows {counted(len(start), 'word')}, "
        f"from unit vectors{_CITATIONS[request.method].format(request.seed)}."
    )
    if isinstance(found, pd.DataFrame):
        components.toolbar("map", title, found, beside=True)
        pins.caption(_caption(request, found))
    elif found and found.active:
        st.progress(
            min(1.0, found.fraction), job_view.status(found) + ". This is PCA." * (found.state == "waiting")
        )
    elif found:
        job_view.show(found, titled=False)


def _caption(request: Request, table: pd.DataFrame) -> str:
    text = (
        f"This {METHODS[request.method]} map keeps {table.attrs['kept']:.0%} "
        "of each word's true nearest neighbours beside it. "
    )
    if request.method != "pca":
        return text + "Gaps between clusters, and their sizes, mean little."
    return (
        text
        + f"Its axes hold {' and '.join(f'{share:.0%}' for share in table.attrs['variance'])} of the variance."
    )


def show_time_lapse(current: session.Current, colour: tuple[str, str]) -> None:
    model, frames = current.model, time_lapse(current.model)
    words, steps = (
        model.words[: frames.shape[1]],
        [f"{moment:.1%} trained".replace(".0", "") for moment in model.training["moments"]],
    )
    colours: dict[str, Any] = colouring(model, words, frames[-1], *colour) | {"clusters": []}
    _mount(
        current,
        points(words, list(frames), view=f"{current.id} lapse", steps=steps, **colours),
        "Time-lapse",
        len(words),
    )
    st.caption(
        f"The {counted(len(words), 'most frequent word')} during training, "
        "on the PCA axes of the finished model. Press Play."
    )


def _mount(current: session.Current, drawn: str, title: str, words: int | tuple[str, ...]) -> None:
    model, lit = current.model, []
    if word := model.find(url.read("word", "")):
        scores = model.similarities(model.vector(word))
        if not isinstance(words, int):
            scores = np.where(_on_map(model, words), scores, -np.inf)
        lit = [
            model.words[i]
            for i in model.best(scores[:words] if isinstance(words, int) else scores, 10, without=[word])
        ]

    def lassoed(caught: list[str]) -> None:
        known = model.known(map(str, caught))
        session.library().add_result(current.id, id := id_for("region", known), pd.DataFrame({"word": known}))
        url.write(lasso=id, word=None)

    ringed, fly = region(current, url.read("lasso", ""))[:2000], model.find(url.read("find", ""))
    word_map("map", drawn, title, height=HEIGHT, word=word, lit=lit, ringed=ringed, fly=fly, on_lasso=lassoed)


@lru_cache(maxsize=8)
def _on_map(model: Model, words: tuple[str, ...]) -> np.ndarray:
    return np.isin(np.arange(len(model.words)), [model.ids.get(word, -1) for word in words])


def is_on_map(model: Model, word: str, words: int | tuple[str, ...]) -> bool:
    return model.ids.get(word, words) < words if isinstance(words, int) else word in words


def lasso_panel(current: session.Current) -> bool:
    if not (words := region(current, id := url.read("lasso", ""))):
        return False
    with st.container(border=True):
        st.markdown(f"**{counted(len(words), 'word')} in the lasso**")
        with st.container(horizontal=True, gap="xsmall", vertical_alignment="center"):
            if st.button("Isolate", type="primary", help="Map only these words, afresh."):
                url.write(show="region", region=id, lasso=None, word=None, find=None)
                st.rerun()
            st.button("Clear", on_click=url.write, kwargs={"lasso": None})
            components.toolbar("lasso", "Lassoed words", pd.DataFrame({"word": words}))
        components.clickable("lassoed", "chips", words[:60])
    return True
