"""The Evaluate page's health check, and its tasks on the user's own text."""

import pandas as pd
import streamlit as st

from explorer.analysis import classification, completion, health, scorecard
from explorer.analysis.scoring import Score
from explorer.analysis.suggestions import example_words
from explorer.analysis.word_lists import parse_words
from explorer.cache import cached
from explorer.jobs.kinds.analyses import Classify
from explorer.phrasing import counted
from explorer.ui import components, controls, pins, results, safe, session, url, widgets
from explorer.ui.figures import palette
from explorer.ui.figures.scores import score_bars
from explorer.ui.places import Address, Typed
from explorer.ui.word_card import word_card
from explorer.vectors.model import Model


def check_up(current: session.Current) -> None:
    model = current.model
    left, right = st.columns(2, gap="medium")
    with right:
        words = parse_words(
            controls.text("Words that you know well", Typed("words", ", ".join(example_words(model))))
        )
    with left, st.spinner("Checking"):
        found = health.evaluate(model, words[:10])
    with left:
        safe.notice(found.summary, "error" if found.broken else "info")
        st.html(safe.render("findings", found.findings))
        widgets.bullets(model.notes)
        components.toolbar("findings", "Health check", pd.DataFrame(found.findings))
        results.replica_status(current)
    with right:
        rows = [
            [word, near if isinstance(near, str) else {"words": near}]
            for word, near in found.neighbours.items()
        ]
        components.table("probes", "Words and their neighbours", ["Word", "Nearest five"], rows)
        rows = [
            [
                a["question"],
                {"words": [a["answer"]]} if a["answer"] else "not in this vocabulary",
                f"{a['cosine']:.2f}" if a["answer"] else "",
            ]
            for a in found.analogies
        ]
        components.table("standard", "Three standard analogies", ["Analogy", "Top answer", "Cosine"], rows)
        if url.read("word", ""):
            word_card(model)


def sentences(current: session.Current) -> None:
    model, (left, right) = current.model, st.columns(2, gap="medium")
    example = "the ___ of the people"
    with left, widgets.explaining():
        questions = scorecard.completions(model)
        score, corpus = completion.completion_score(questions), model.corpus_for("Sentence completion")
        pins.finding(
            f"The model picks the missing word {score.as_percent} of the time. Chance is {1 / completion.CHOICES:.0%}."
        )
        pins.cite(
            "Sentence completion picks a missing word of a held-out sentence from five of similar frequency."
        )
        chance = Score(guess := 1 / completion.CHOICES, guess, guess, 0, 0)
        bars = score_bars({"This model": score, "Chance": chance}, [palette.TEAL, palette.GREY])
        components.figure("completion", bars, "Sentence completion", questions)
        pins.caption(
            f"{counted(len(questions), 'gap')} in "
            f"{counted(questions['sentence'].nunique(), 'sentence')} that were kept out of "
            "training. Each time, the choice is among five words of similar frequency."
        )
        right_ones = questions.loc[questions["right"], ["sentence", "word"]].to_numpy()
        gaps = (_with_gap(corpus.sentence(sentence), word) for sentence, word in right_ones)
        example = next((" ".join(words) for words in gaps if _is_prose(words)), example)
    with right, widgets.explaining():
        sentence = controls.text(
            "Try a sentence, with three underscores for the gap", Address("sentence", example)
        )
        choices = parse_words(controls.text("Words to choose among (optional)", Address("choices", "")))
        rows = [
            [{"words": [row.word]}, f"{row.similarity:.2f}"]
            for row in completion.fill_in(model, sentence, choices).itertuples()
        ]
        components.table("fill_in", sentence, ["Best first", "Fit"], rows)
        if url.read("word", ""):
            word_card(model)


def _with_gap(words: list[str], word: str) -> list[str]:
    at = words.index(word)
    return [*words[max(0, at - 6) : at], "___", *words[at + 1 : at + 7]]


def _is_prose(words: list[str]) -> bool:
    return len(words) >= 5 and not any(letter.isdigit() or letter == "." for letter in "".join(words))


def labels(current: session.Current) -> None:
    if not (columns := _label_columns(current.model)):
        safe.notice(
            "Classification needs a corpus from a table with a label column, such as a topic or a rating."
        )
        return
    column = controls.select("Label to predict", Address("label", columns[0]), columns, width=300)
    if (table := results.table(Classify(model=current.id, side=current.side, column=column))) is None:
        return
    vectors, counts, _ = (
        scores := {r.method: Score(r.accuracy, r.low, r.high, 0, 0) for r in table.itertuples()}
    ).values()
    outcome = (
        "better than"
        if vectors.low > counts.high
        else "worse than"
        if vectors.high < counts.low
        else "about as well as"
    )
    pins.finding(
        f"Word vectors predict the label {outcome} counting words: {vectors.as_percent} against {counts.as_percent}."
    )
    components.figure(
        "classification",
        score_bars(scores, [palette.TEAL, palette.ORANGE, palette.GREY]),
        "Classification",
        table,
    )
    about = table.attrs
    pins.caption(
        f"{classification.FOLDS}-fold cross-validation on {about['documents']:,} documents with {about['labels']} labels. "
        f"{counted(about['near_duplicates'], 'near-duplicate')} stayed in the fold of the original. "
        "The vectors were trained on all the text, but never saw the labels."
    )


@cached
def _label_columns(model: Model) -> list[str]:
    return classification.label_columns(model.corpus_for("Classification"))
