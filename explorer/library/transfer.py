"""Models into and out of the library, in any format."""

from typing import Any

from explorer.corpus.files import Paths, sources_of
from explorer.library.bundle import BUNDLE, is_bundle, read_bundle
from explorer.vectors.model import Model
from explorer.vectors.reader import read_vectors
from explorer.vectors.writer import FORMATS

EXPORTS = FORMATS | {"bundle": BUNDLE}


def read_model(paths: Paths, **options: Any) -> Model:
    """A bundle, or anything that `read_vectors` reads, with its options."""
    sources = sources_of(paths)
    if len(sources) == 1 and is_bundle(sources[0].path):
        return read_bundle(sources[0].path)
    return read_vectors(sources, **options)
