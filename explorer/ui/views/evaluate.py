"""The views of the Evaluate page."""

from functools import lru_cache

import pandas as pd
import streamlit as st

from explorer.analysis import classification, completion, health, scorecard, scoring
from explorer.analysis.question_sets import read_test_set
from explorer.analysis.scoring import Score
from explorer.analysis.suggestions import example_words
from explorer.analysis.word_lists import parse_words
from explorer.phrasing import counted
from explorer.ui import components, pins, results, safe, session, url, widgets
from explorer.ui.figures import palette
from explorer.ui.figures.scores import ratings_scatter, score_bars
from explorer.ui.word_card import word_card
from explorer.vectors.model import Model

_SOURCES = {
    "Google analogies": "Mikolov, Chen, Corrado and Dean (2013)",
    "WordSim-353": "Finkelstein and others (2002)",
    "SimLex-999": "Hill, Reichart and Korhonen (2015)",
}


def percent(score: Score) -> str:
    return f"{score.value:.0%} ({score.low:.0%} to {score.high:.0%})"


def check_up(current: session.Current) -> None:
    model = current.model
    left, right = st.columns(2, gap="medium")
    with right:
        words = parse_words(
            st.text_input(
                "Five words that you know well", **url.linked("words", ", ".join(example_words(model)))
            )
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
        components.table("probes", "Five words and their neighbours", ["Word", "Nearest five"], rows)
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


def benchmark(current: session.Current, name: str) -> None:
    pins.cite(f"{name} is from {_SOURCES[name]}.")
    with st.spinner("Answering"):
        taken = scorecard.standard_test(current.model, name)
    _taken(current.model, name, taken)
    st.caption(f"Test set: {_SOURCES[name]}.")


def own_test(current: session.Current) -> None:
    label = "Analogies (four words a line) or rated pairs (two words and a number), as text or CSV"
    if file := st.file_uploader(label, max_upload_size=10):
        _taken(current.model, "Your test", _take_own(current.model, file.getvalue()))


@lru_cache(maxsize=4)
def _take_own(model: Model, data: bytes) -> pd.DataFrame:
    return scorecard.take_test(model, read_test_set(data))


def _taken(model: Model, name: str, taken: pd.DataFrame) -> None:
    score, noun = scorecard.score_of(taken), "pairs" if "rating" in taken else "questions"
    coverage = (
        f"The model has the words for {score.answered:,} of {score.asked:,} {noun} ({score.coverage:.0%})."
    )
    if not score.is_fair:
        safe.notice(
            f"{coverage} That is too few for a score to mean anything. Try sentence completion, which uses your own text."
        )
        return
    picture, side = st.columns([6, 5], gap="medium")
    if "rating" in taken:
        with picture:
            components.figure("ratings", ratings_scatter(taken), name, taken)
        with side:
            widgets.key_numbers(rank_correlation=widgets.with_range(score.value, score.low, score.high))
            pins.keep(f"The rank correlation is {widgets.with_range(score.value, score.low, score.high)}.")
            pins.caption(
                f"{coverage} A correlation of 1 would order the pairs exactly as the ratings do. The range is 95%."
            )
            word_card(model)
        return
    by_category = {
        category: found
        for category, rows in taken.groupby("category", sort=False)
        if (found := scoring.accuracy(rows)).is_fair
    }
    is_grammar = taken["category"].str.startswith("gram")
    with picture:
        if by_category:
            labels = {
                f"{c.partition('-')[2] if c.startswith('gram') else c}"[:28] + f" ({s.coverage:.0%})": s
                for c, s in by_category.items()
            }
            colours = [
                palette.ORANGE if category.startswith("gram") else palette.TEAL for category in by_category
            ]
            table = pd.DataFrame(list(by_category.values()), list(by_category)).reset_index(names="category")
            components.figure("categories", score_bars(labels, colours), name, table)
            st.caption(
                "In brackets, the share of each category that could be asked. Those barely covered are left out."
            )
    with side:
        parts = {"semantic": taken[~is_grammar], "syntactic": taken[is_grammar]} if is_grammar.any() else {}
        scores = {"all": score} | {part: scoring.accuracy(rows) for part, rows in parts.items()}
        rows = [
            [part.capitalize(), percent(s) if s.is_fair else "too few", f"{s.coverage:.0%}"]
            for part, s in scores.items()
        ]
        components.table("accuracy", f"{name}, accuracy", ["Questions", "Right (95% range)", "Covered"], rows)
        pins.keep(f"Answered correctly: {percent(score)}.")
        pins.caption(
            f"{coverage} Answers come from the "
            f"{min(len(model.words), scoring.CANDIDATES):,} most frequent words, and the "
            "three in the question are ruled out, which flatters every model. "
            "Analogies alone do not show that a model is good."
        )
        with st.expander("Browse the misses"):
            misses = taken[(taken["answer"] != "") & ~taken["right"]]
            misses = misses[misses["category"] == st.selectbox("Category", misses["category"].unique())]
            rows = [
                [f"{m.a} : {m.b}, {m.c} : ?", m.d, m.answer]
                for m in misses.iloc[:: len(misses) // 25 + 1].itertuples()
            ]
            components.table(
                "misses", f"{name}, misses", ["Question", "Expected", "Given"], rows, whole=misses
            )


def sentences(current: session.Current) -> None:
    model, (left, right) = current.model, st.columns(2, gap="medium")
    example = "the ___ of the people"
    with left, widgets.explaining():
        questions = scorecard.completions(model)
        score, corpus = completion.completion_score(questions), model.corpus_for("Sentence completion")
        pins.finding(
            f"The model picks the missing word {percent(score)} of the time. Chance is {1 / completion.CHOICES:.0%}."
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
        sentence = st.text_input(
            "Try a sentence, with three underscores for the gap", **url.linked("sentence", example)
        )
        choices = parse_words(st.text_input("Words to choose among (optional)", **url.linked("choices", "")))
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
    column = st.selectbox("Label to predict", columns, width=300, **url.linked("label", columns[0], columns))
    if (table := results.table(current, "classification", {"column": column})) is None:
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
        f"Word vectors predict the label {outcome} counting words: {percent(vectors)} against {percent(counts)}."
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


@lru_cache(maxsize=8)
def _label_columns(model: Model) -> list[str]:
    return classification.label_columns(model.corpus_for("Classification"))
