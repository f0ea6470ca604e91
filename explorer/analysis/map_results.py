"""What a planned map says: its table, its findings and its method."""

from dataclasses import dataclass

import pandas as pd

from explorer.analysis.map_colours import ColourChoice
from explorer.analysis.map_plan import TIME_LAPSE, Layout, Plan, numbered, outlined, planned, sketch
from explorer.analysis.map_words import WordChoice
from explorer.analysis.projection import METHODS, project, time_lapse
from explorer.analysis.recipes import Recipe, repeatable
from explorer.analysis.result import Result
from explorer.cache import cached
from explorer.phrasing import joined
from explorer.vectors.model import SIDES_IN_WORDS, Model

_SOFTWARE = {"tsne": "openTSNE (Poličar et al. 2024)", "umap": "UMAP (McInnes et al. 2018)"}


@dataclass(frozen=True, kw_only=True, eq=False)
class TimeLapse(Result):
    steps: list[str]  # a name for each frame


def summary(plan: Plan) -> str:
    """Every option that is on."""
    parts = [f"Showing {plan.selection.phrase}", f"coloured by {plan.colouring.phrase}"]
    if plan.dimensions == 3:
        parts.append("in 3-D")
    if plan.layout.method == "pca":
        parts.append(f"on components {numbered(plan.layout.components)}")
    elif plan.layout.method in _SOFTWARE:
        parts.append(f"with seed {plan.layout.seed}")
    return ", ".join(parts) + "."


def axes_of(plan: Plan) -> list[str]:
    return ["x", "y", "z"][: plan.dimensions]


@repeatable("map")
def word_map(model: Model, words: WordChoice, layout: Layout, colours: ColourChoice) -> Result:
    """All at once, where the page takes it in steps."""
    return worked_out(model, words, layout, colours)[1]


def worked_out(model: Model, words: WordChoice, layout: Layout, colours: ColourChoice) -> tuple[Plan, Result]:
    outline = outlined(model, words, layout)
    layout = outline.layout
    places = sketch(model, outline.selection.words, layout.components)
    plan = planned(outline, places, colours)
    if layout.method == TIME_LAPSE:
        return plan, time_lapse_result(plan)
    if layout.method != "pca":
        places = project(
            model, layout.method, outline.selection.words, dimensions=plan.dimensions, seed=layout.seed
        )
    return plan, map_result(plan, places)


def _recipe(plan: Plan) -> Recipe:
    return Recipe(
        "map", {"model": plan.model, "words": plan.choice, "layout": plan.layout, "colours": plan.colours}
    )


def map_result(plan: Plan, finished: pd.DataFrame) -> Result:
    """`finished` is the table from `project` or `sketch`."""
    title = f"{METHODS[plan.layout.method]} map"
    kept = finished.attrs["kept"]
    findings = [f"This {title} keeps {kept:.0%} of each word's true nearest neighbours beside it."]
    notes = []
    if plan.layout.method == "pca":
        how = f"on principal components {numbered(plan.layout.components)}"
        shares = [f"{share:.0%}" for share in finished.attrs["variance"]]
        findings.append(f"Its axes hold {joined(shares)} of the variance.")
        if plan.model.dimensions == 2:
            notes.append("It shows only directions, and in two dimensions those lie on a circle.")
    else:
        how = f"by {_SOFTWARE[plan.layout.method]} with seed {plan.layout.seed}"
        notes.append("Gaps between clusters, and their sizes, mean little.")
    if plan.model.start:
        notes.append(f"Places and colours include what was inherited from {plan.model.start.in_words}.")
    method = (
        f"The {plan.dimensions}-D {title} shows {plan.selection.full_phrase}, {_source(plan)}, {how}. "
        f"Colours show {plan.colouring.method}."
    )
    return Result(
        title=title,
        table=_with_colours(plan, finished[["word", *axes_of(plan)]]),
        findings=tuple(findings),
        warnings=_warnings(plan),
        notes=tuple(notes),
        recipe=_recipe(plan),
        method=(method,),
    )


@cached
def time_lapse_result(plan: Plan) -> TimeLapse:
    """Its table has a row for each word at each moment."""
    moments = plan.model.record_for("A time-lapse").moments
    tables = []
    for moment, frame in zip(moments, time_lapse(plan.model), strict=True):
        places = pd.DataFrame({"word": plan.words, "trained": moment, "x": frame[:, 0], "y": frame[:, 1]})
        tables.append(_with_colours(plan, places))
    method = (
        f"The time-lapse shows {plan.selection.full_phrase} at the moment of training that is written under it, "
        f"{_source(plan)}, on the first two principal components of the finished model. "
        f"Colours show, in the finished model, {plan.colouring.method}."
    )
    return TimeLapse(
        title="Time-lapse",
        table=pd.concat(tables, ignore_index=True),
        warnings=_warnings(plan),
        method=(method,),
        recipe=_recipe(plan),
        steps=[f"{moment:.1%} trained".replace(".0", "") for moment in moments],
    )


@repeatable("lassoed words")
def lassoed(words: list[str]) -> Result:
    return Result(
        title="Lassoed words",
        table=pd.DataFrame({"word": words}),
        findings=("These words were chosen with a lasso on a map.",),
    )


def _source(plan: Plan) -> str:
    if plan.model.record is None:
        return "from their vectors scaled to length 1"
    return f"from {SIDES_IN_WORDS[plan.model.side]} scaled to length 1"


def _with_colours(plan: Plan, places: pd.DataFrame) -> pd.DataFrame:
    return pd.concat([places, plan.colouring.columns], axis=1)


def _warnings(plan: Plan) -> tuple[str, ...]:
    return tuple(setback.text for setback in plan.setbacks)
