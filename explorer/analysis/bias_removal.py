"""The result of removing a direction: a list's leans before and after, and what remains."""

from dataclasses import dataclass

import pandas as pd

from explorer.analysis.bias_findings import (
    PoleNames,
    axis_in_words,
    inherited_too,
    remains_in_words,
    removal_in_words,
)
from explorer.analysis.bias_question import Question, note_if_cut, shown
from explorer.analysis.debiasing import before_and_after
from explorer.analysis.recipes import repeatable
from explorer.analysis.result import Result
from explorer.vectors.derivation import REMOVAL_METHODS

_REMOVED_BY = {"projection": "projection", "hard": "hard debiasing (Bolukbasi et al. 2016)"}
_OWN_COSINES = "These are the pooled vectors' own cosines. A list's scores are means over the retrainings, so they differ."


@dataclass(frozen=True, kw_only=True, eq=False)
class BeforeAndAfter(Result):
    drawn: pd.DataFrame
    poles: PoleNames


def _on_pooling(question: Question) -> tuple[str, ...]:
    if not question.model.is_pooled or question.model.start:
        return ()
    return (_OWN_COSINES,)


@repeatable("removal", given="remains")
def removal(question: Question, how: str, remains: pd.DataFrame | None = None) -> BeforeAndAfter:
    """`how` is one of REMOVAL_METHODS. `remains` is from `what_remains`, once that is ready."""
    measured = question.measured()
    words = measured["word"].tolist()
    table = before_and_after(question.model, question.pairs, words, how, axis_method=question.method)
    findings = [removal_in_words(table)]
    method = [
        f"Leans before and after {_REMOVED_BY[how]} are cosines with the direction removed, "
        f"which is {axis_in_words(question.model, question.pairs, question.method)}."
    ]
    if remains is not None:
        findings.append(remains_in_words(remains))
        method.append("What remains of a direction was measured as by Gonen and Goldberg (2019).")
    return BeforeAndAfter(
        title=f"{question.title}, before and after {REMOVAL_METHODS[how].lower()}",
        table=table,
        drawn=table[table["word"].isin(shown(measured)["word"])],
        poles=question.poles,
        findings=tuple(findings),
        warnings=inherited_too(question.model),
        notes=(*note_if_cut(measured), *_on_pooling(question)),
        method=(*method, *question.credits),
    )
