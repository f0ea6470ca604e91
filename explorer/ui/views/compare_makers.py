"""One-click ways to make models worth comparing: split a corpus, or sweep a setting."""

from dataclasses import asdict

import pandas as pd
import streamlit as st

from explorer.analysis.scorecard import scorecard
from explorer.corpus.corpus import NAME, Corpus
from explorer.corpus.parts import Rule, labels_in, matching, numbers_in
from explorer.errors import InputError
from explorer.library.tasks import SWEEPS
from explorer.phrasing import counted, duration
from explorer.training.cost import estimated_seconds
from explorer.training.defaults import settings_for
from explorer.training.settings import SETTINGS
from explorer.ui import components, controls, job_view, safe, session, url
from explorer.ui.figures.scores import sweep_figure
from explorer.ui.places import Address


def _source(current: session.Current) -> tuple[str, Corpus]:
    if current.model.corpus is None or not current.model.training:
        raise InputError("This needs a model that was trained here, with its corpus. Choose one on the left.")
    return current.corpus_id, current.model.corpus


def split(current: session.Current) -> None:
    id, corpus = _source(current)
    if corpus.n_documents < 2:
        raise InputError("Splitting needs a corpus of several documents. Bring its parts as separate files.")
    safe.text("Train one model on each of two parts of the corpus, to see how their use of words differs.")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        parts = _parts(corpus, st.selectbox("Split by", [*corpus.columns, NAME]))
    sizes = [int(matching(corpus, rule).sum()) for rule in parts.values()]
    safe.text(
        " · ".join(f"{name}: {counted(size, 'document')}" for name, size in zip(parts, sizes, strict=True)),
        "caption",
    )
    if st.button("Train both", type="primary", disabled=len(parts) < 2 or 0 in sizes):
        # One kind of model for both, with the rest chosen for each part's size.
        settings = {
            name: current.model.settings[name]
            for name in ("architecture", "objective", "dimensions", "window")
        }
        title = session.library().corpora.item(id).name[:50]
        jobs = [
            session.submit("train", n := f"{name} · {title}", corpus=id, name=n, settings=settings, rule=rule)
            for name, rule in parts.items()
        ]
        url.write(making=",".join(jobs))
        st.rerun()


def _parts(corpus: Corpus, column: str) -> dict[str, Rule]:
    if (numbers := numbers_in(corpus, column)) is not None:
        at = st.number_input("At", value=float(f"{numbers.median():.2g}"), step=1.0, format="%g")
        return {
            f"Before {at:g} ({column})": {"column": column, "below": at},
            f"From {at:g} ({column})": {"column": column, "from": at},
        }
    labels = labels_in(corpus, column).index[:500].tolist()
    first = st.multiselect("One part", labels, labels[:1])
    rest = [label for label in labels if label not in first]
    return {
        ", ".join(values)[:40] or "nothing": {"column": column, "values": values}
        for values in (first, st.multiselect("The other", rest, rest[:1]))
    }


def await_split() -> None:
    """Show a split's progress; when both models are there, compare them."""
    jobs = list(filter(None, map(session.board().find, url.read("making", "").split(","))))
    if len(jobs) == 2 and all(job.state == "done" for job in jobs):
        session.choose_model(jobs[0].result["model"])
        url.write(other=jobs[1].result["model"], view="Changed words", making=None, word=None)
        st.rerun()
    for job in jobs:
        if job.state != "done":
            job_view.show(job)


def sweep(current: session.Current) -> None:
    id, corpus = _source(current)
    settings = current.model.settings
    with st.container(horizontal=True, vertical_alignment="bottom"):
        labels = {name: SETTINGS[name].label for name in SWEEPS}
        name = controls.select("Setting to vary", Address("setting", "architecture"), labels)
        seconds = sum(
            estimated_seconds(corpus, settings_for(corpus, **settings | {name: value}))
            for value in SWEEPS[name]
        )
        if st.button(f"Train {len(SWEEPS[name])} models (about {duration(seconds)})", type="primary"):
            session.submit(
                "sweep", f"Varying {SETTINGS[name].label.lower()}", corpus=id, settings=settings, setting=name
            )
            st.rerun()
    job_view.show_unfinished("sweep")
    found = {value: session.library().trained_with(id, settings | {name: value}) for value in SWEEPS[name]}
    runs = {value: item for value, item in found.items() if item}
    if len(runs) < 2:
        return
    with st.spinner("Scoring"):
        cards = {value: scorecard(session.library().model(item.id)) for value, item in runs.items()}
    if not (
        tests := [test for test in next(iter(cards.values())) if all(test in card for card in cards.values())]
    ):
        raise InputError("This corpus is too small for any test to score these models.")
    test = controls.select("Quality as", Address("test", tests[0]), tests, width=300)
    table = pd.DataFrame(
        {
            "value": SETTINGS[name].choices.get(value, str(value)),
            "seconds": runs[value].manifest["training"]["seconds"],
        }
        | {"score" if key == "value" else key: number for key, number in asdict(card[test]).items()}
        for value, card in cards.items()
    )
    components.figure("sweep", sweep_figure(table, test), f"Varying {SETTINGS[name].label.lower()}", table)
