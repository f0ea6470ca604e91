"""What each kind of item says of itself. These types are the library's format: msgspec checks a file against them.

A field may be added with a default. Any other change needs a new `FORMAT_VERSION`, and a tested migration.
"""

from dataclasses import dataclass, field
from typing import Annotated, Any, Literal, TypeVar

import msgspec
from msgspec import Meta

from explorer.corpus.options import ReadOptions
from explorer.corpus.tokeniser import Tokeniser
from explorer.training.record import TrainingRecord
from explorer.vectors.derivation import Original

FORMAT_VERSION = 1
M = TypeVar("M")
Side = Literal["input", "pooled", "output", "mean"]  # "input" is a single run's


@dataclass(frozen=True)
class Version:
    """Read first, since a newer format may differ in everything else."""

    format: int


@dataclass(frozen=True)
class Stamp(Version):
    """What a shelf adds to every manifest."""

    version: str  # of the app
    created: float
    files: dict[str, int]  # each one's size


@dataclass(frozen=True, kw_only=True)
class UploadManifest:
    names: list[str]  # as the sender knew the files, which are stored by number


@dataclass(frozen=True, kw_only=True)
class CorpusManifest:
    documents: int
    tokens: int
    words: int
    hash: str
    notes: list[str]
    options: ReadOptions
    tokeniser: Tokeniser
    sample: str = ""  # the catalogue's key
    part_of: str = ""  # a sentence, if it is part of another corpus
    readings: dict[str, str] = field(default_factory=dict)  # how that one's columns were read
    job: str = ""  # that saved it


@dataclass(frozen=True, kw_only=True)
class ColumnsManifest:
    """Metadata that was added to a corpus afterwards, with a row for each document."""

    columns: list[str]
    filled: int  # documents that have a value


@dataclass(frozen=True, kw_only=True)
class RemovalRecord:
    pairs: Annotated[tuple[tuple[str, str], ...], Meta(min_length=1)]
    method: Literal["projection", "hard"]
    axis_method: Literal["mean", "pca"] | None


@dataclass(frozen=True, kw_only=True)
class DerivationRecord:
    original: Original
    training: TrainingRecord | None = None
    side: Side
    removals: Annotated[tuple[RemovalRecord, ...], Meta(min_length=1)]


@dataclass(frozen=True, kw_only=True)
class ModelManifest:
    words: int
    dimensions: int
    notes: list[str]
    tokeniser: Tokeniser
    training: TrainingRecord | None = None
    side: Side = "input"
    derivation: DerivationRecord | None = None
    is_paired: bool = False  # of the replicas that came with it
    corpus: str | None = None  # an id, as are the next two
    retrained_from: str | None = None
    first_model: str | None = None  # in a line of retrainings, the one that had all the documents
    sample: str = ""  # the catalogue's key
    job: str = ""  # that saved it

    def __post_init__(self) -> None:
        if self.training and self.derivation:
            raise ValueError("a derived model was not trained")


@dataclass(frozen=True, kw_only=True)
class PooledManifest:
    """A model's pooled vectors, and its replicas as intervals use them. The words are the model's and theirs."""


@dataclass(frozen=True, kw_only=True)
class ResultManifest:
    """A table that was worked out. It is found by a hash of its request."""


@dataclass(frozen=True, kw_only=True)
class ListManifest:
    kind: Literal["lists", "axes", "weat"]
    text: str = ""  # of a list or an axis, as it was typed
    lists: tuple[str, ...] = ()  # an association test's four
    accepted: tuple[str, ...] = ()  # of a list's words, those that were offered; the rest were typed
    rejected: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class QuestionsManifest:
    text: str


@dataclass(frozen=True, kw_only=True)
class LessonManifest:
    source: str


@dataclass(frozen=True)
class Basis:
    """What the page said about a result, and what the result rests on."""

    findings: list[str]
    models: dict[str, str]  # each one's name and description
    methods: list[str]


@dataclass(frozen=True, kw_only=True)
class Use:
    """A model or a corpus in the library, as a result used it."""

    kind: Literal["model", "corpus"]
    id: str
    replicas: int = 0

    @property
    def variable(self) -> str:
        return f"{self.kind}_{self.id}_{self.replicas}"


@dataclass(frozen=True, kw_only=True)
class Remake:
    """How to make a pinned result again."""

    call: str  # a Python expression, in which each of `uses` is a variable
    uses: tuple[Use, ...]
    lists: dict[str, list[str]]  # the word lists in it, by name


@dataclass(frozen=True, kw_only=True)
class PinManifest:
    title: str
    note: str
    basis: Basis
    remake: Remake | None = None
    has_text: bool = False  # outside its passages


def from_json(values: Any, kind: type[M]) -> M:
    """Raises a ValueError that names the field, if the values are not such a manifest."""
    try:
        return msgspec.convert(_with_no_record_as(None, values), kind)
    except msgspec.ValidationError as error:
        raise ValueError(str(error)) from error


def as_json(manifest: object) -> dict[str, Any]:
    return _with_no_record_as({}, msgspec.to_builtins(manifest))


def _with_no_record_as(nothing: object, values: Any) -> Any:
    """On disk, vectors that were not trained here have {} for a training record."""
    if not isinstance(values, dict) or "training" not in values:
        return values
    changed = values | {"training": values["training"] or nothing}
    if "derivation" in values:
        changed["derivation"] = _with_no_record_as(nothing, values["derivation"])
    return changed
