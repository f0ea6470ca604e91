"""Reading the loss curves."""

import numpy as np


def overfitting_from(losses: dict[str, list[float]]) -> int | None:
    """The epoch with the lowest held-out loss, if that loss has since risen by over a twentieth."""
    held_out = losses.get("held_out", [])
    return int(np.argmin(held_out)) if held_out and held_out[-1] > 1.05 * min(held_out) else None
