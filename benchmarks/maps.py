"""Maps against scikit-learn's and umap-learn's defaults, and a neighbour query against gensim.

python benchmarks/maps.py VECTORS.bin    # at least 50,000 words
"""

import resource
import sys
import time
import warnings
from statistics import median

import numpy as np
from harness import row, seconds_for, timed
from sklearn.manifold import TSNE
from umap import UMAP

import explorer
from explorer.analysis.layouts import compile_umap
from explorer.analysis.projection import kept
from explorer.vectors.model import Model

LARGE_MAP = 50_000
SMALL_MAP = 5000
QUERIES = 40


def large_map(model: Model, method: str, dimensions: int) -> None:
    seconds, table = timed(lambda: explorer.project(model, method, LARGE_MAP, dimensions=dimensions))
    peak_kilobytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    row(
        f"{method}, {LARGE_MAP:,} words, {dimensions}-D",
        f"{seconds:.0f} s",
        f"peak so far {peak_kilobytes / 1e6:.1f} GB",
        table.attrs["kept"],
    )


def against_peer(model: Model, units: np.ndarray, method: str, peer: TSNE | UMAP) -> None:
    frame_times: list[float] = []

    def note_frames(*_: object, **details: object) -> None:
        if "frame" in details:
            frame_times.append(time.perf_counter())

    started = time.perf_counter()
    ours, table = timed(lambda: explorer.project(model, method, SMALL_MAP, progress=note_frames))
    theirs, their_places = timed(lambda: peer.fit_transform(units))
    our_places = table[["x", "y"]].to_numpy()
    row(
        method,
        ours,
        theirs,
        theirs / ours,
        kept(units, our_places, SMALL_MAP),
        kept(units, their_places, SMALL_MAP),
        f"first frame {frame_times[0] - started:.1f} s",
    )


def neighbour_queries() -> None:
    vectors = np.random.default_rng(0).standard_normal((400_000, 300), np.float32)
    model = Model(words=[f"w{i}" for i in range(len(vectors))], vectors=vectors)
    keyed = model.to_gensim()
    our_times = []
    their_times = []
    for word in model.words[:QUERIES]:
        our_times.append(seconds_for(model.neighbours, word))
        their_times.append(seconds_for(keyed.most_similar, word))
    ours = median(our_times)
    theirs = median(their_times)
    row("Neighbours over 400,000 x 300", ours, theirs, theirs / ours)


def main(path: str) -> None:
    warnings.simplefilter("ignore")
    model = explorer.read_vectors(path)
    compile_umap()
    explorer.project(model, "tsne", 100)  # loads its libraries
    for dimensions in (2, 3):
        for method in ("tsne", "umap"):
            large_map(model, method, dimensions)

    units = model.units(model.words[:SMALL_MAP])
    UMAP().fit_transform(units)  # compiles
    row(f"{SMALL_MAP:,} words", "Ours, s", "Peer, s", "Ratio", "Kept, ours", "Kept, peer")
    against_peer(model, units, "tsne", TSNE())
    against_peer(model, units, "umap", UMAP())

    neighbour_queries()


if __name__ == "__main__":
    main(*sys.argv[1:])
