"""Vectors for unseen words, from fastText's table of word pieces."""

import numpy as np

# Letters in a piece.
SHORTEST = 3
LONGEST = 6
_LONGEST_WORD = 100
_ROWS_A_WORD = 40
_MOST_ROWS = 300_000


def table_size(n_words: int) -> int:
    """The rows of the table that is trained for a vocabulary of this size."""
    return min(_MOST_ROWS, _ROWS_A_WORD * n_words)


def piece_rows(word: str, n_rows: int) -> list[int]:
    from gensim.models.fasttext import ft_ngram_hashes

    return ft_ngram_hashes(word, SHORTEST, LONGEST, n_rows)


def spelled_out(word: str, table: np.ndarray) -> np.ndarray:
    """The mean of the word's pieces. Rows that no trained word uses are zero."""
    rows = piece_rows(word[:_LONGEST_WORD], len(table)) if word else []
    return np.asarray(table[rows]).sum(axis=0) / max(1, len(rows))
