"""The health check as three results, which the Evaluate page and the `probe` command both show."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass
from typing import Any

import pandas as pd

from explorer.analysis.health import Health, evaluate
from explorer.analysis.recipes import repeatable
from explorer.analysis.result import Cell, Display, Result, Words, word
from explorer.analysis.stability import stability_note
from explorer.vectors.model import Model


@dataclass(frozen=True)
class CheckUp:
    health: Health  # the figures behind all three
    checks: Result  # its findings are the summary, then the model's own notes
    neighbours: Result
    analogies: Result

    def to_dict(self) -> dict[str, Any]:
        _summary, *about_the_model = self.checks.findings
        return self.health.to_dict() | {"notes": about_the_model}

    def as_lines(self) -> list[str]:
        """The three results as plain text."""
        lines = [*self.checks.findings, ""]
        for check, status, text, advice in _rows(self.checks):
            lines.append(f"{check} ({status}): {text} {advice}".strip())
        lines.append("")
        for question, answer, cosine in _rows(self.analogies):
            if cosine:
                lines.append(f"{question}: {answer} ({cosine})")
            else:
                lines.append(f"{question}: {answer}")
        for query, near in _rows(self.neighbours):
            if isinstance(near, Words):
                lines.append(f"{query}: {near}")
            else:
                lines.append(f"{query} {near}")
        return lines


def _rows(result: Result) -> tuple[tuple[Cell, ...], ...]:
    return result.display.rows if result.display else ()


@repeatable("health")
def check_up(model: Model, words: Sequence[str] | None = None) -> CheckUp:
    health = evaluate(model, words)
    return CheckUp(health, _checks(model, health), _neighbours(health), _analogies(health))


def _checks(model: Model, health: Health) -> Result:
    rows = [astuple(finding) for finding in health.findings]
    return Result(
        title="Health check",
        table=pd.DataFrame(health.findings),
        display=Display.of(["Check", "Status", "Finding", "Advice"], rows),
        findings=(health.summary, *model.notes),
        notes=() if model.replicas else (stability_note(model, ""),),
    )


def _neighbours(health: Health) -> Result:
    rows: list[tuple[Cell, ...]] = []
    for query, near in health.neighbours.items():
        if isinstance(near, str):  # why it is missing
            rows.append((query, near))
        else:
            rows.append((query, Words(tuple(near))))
    return _probe("Words and their neighbours", Display.of(["Word", "Nearest five"], rows), health)


def _analogies(health: Health) -> Result:
    rows: list[tuple[Cell, ...]] = []
    for analogy in health.analogies:
        if analogy["answer"] is None:
            rows.append((analogy["question"], "not in this vocabulary", ""))
        else:
            rows.append((analogy["question"], word(analogy["answer"]), f"{analogy['cosine']:.2f}"))
    return _probe("Three standard analogies", Display.of(["Analogy", "Top answer", "Cosine"], rows), health)


def _probe(title: str, display: Display, health: Health) -> Result:
    return Result(
        title=title,
        table=pd.DataFrame(display.rows, columns=display.headings).map(str),
        display=display,
        warnings=(health.summary,) if health.broken else (),
    )
