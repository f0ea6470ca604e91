"""Maps against scikit-learn's and umap-learn's defaults, and a neighbour query against gensim.

python benchmarks/maps.py VECTORS.bin    # at least 50,000 words
"""

import resource
import sys
import time
import warnings

import numpy as np
from harness import row, timed
from sklearn.manifold import TSNE
from umap import UMAP

import explorer
from explorer.analysis.layouts import compile_umap
from explorer.analysis.projection import kept


def main(path: str) -> None:
    warnings.simplefilter("ignore")
    model = explorer.read_vectors(path)
    compile_umap()
    explorer.project(model, "tsne", 100)
    for method, dimensions in (("tsne", 2), ("umap", 2), ("tsne", 3), ("umap", 3)):
        seconds, table = timed(
            lambda m=method, d=dimensions: explorer.project(model, m, 50_000, dimensions=d)
        )
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
        row(
            f"{method}, 50,000 words, {dimensions}-D",
            f"{seconds:.0f} s",
            f"peak so far {peak:.1f} GB",
            table.attrs["kept"],
        )

    units = model.units(model.words[:5000])
    UMAP().fit_transform(units)  # compiles
    row("5,000 words", "Ours, s", "Peer, s", "Ratio", "Kept, ours", "Kept, peer")
    for method, peer in (("tsne", TSNE()), ("umap", UMAP())):
        frames: list[float] = []
        started = time.perf_counter()

        def note(*_: object, frames: list[float] = frames, **details: object) -> None:
            frames += [time.perf_counter()] * ("frame" in details)

        ours, table = timed(
            lambda method=method, note=note: explorer.project(model, method, 5000, progress=note)
        )
        theirs, places = timed(lambda peer=peer: peer.fit_transform(units))
        scores = kept(units, table[["x", "y"]].to_numpy(), 5000), kept(units, places, 5000)
        row(method, ours, theirs, theirs / ours, *scores, f"first frame {frames[0] - started:.1f} s")

    vectors = np.random.default_rng(0).standard_normal((400_000, 300), np.float32)
    large = explorer.Model(words=[f"w{i}" for i in range(len(vectors))], vectors=vectors)
    queries = (large.neighbours, large.to_gensim().most_similar)
    ours, theirs = np.median(
        [[timed(lambda q=query, i=i: q(f"w{i}"))[0] for query in queries] for i in range(40)], axis=0
    )
    row("Neighbours over 400,000 x 300", ours, theirs, theirs / ours)


if __name__ == "__main__":
    main(*sys.argv[1:])
