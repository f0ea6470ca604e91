"""A token table's tokenizer, which splits any word into the table's pieces.

Tokenizers mark their pieces in different ways. Here all are spelt as BERT's are: `walk` begins a word, and `##ing`
carries one on. So a word that is typed finds the piece that is that word, and never an ending that looks like it.
"""

import re
from collections.abc import Sequence

import msgspec

from explorer.errors import InputError

CARRIES_ON = "##"
_SENTENCEPIECE_SPACE = "▁"
_BYTE_LEVEL_SPACE = "Ġ"
_IS_RESERVED = re.compile(r"\[unused[0-9]+\]").fullmatch


class _Unknown(msgspec.Struct):
    unk_token: str | None = None
    unk_id: int | None = None


class _Description(msgspec.Struct):
    model: _Unknown


class Splitter:
    def __init__(self, json: str) -> None:
        from tokenizers import Tokenizer, models

        try:
            tokenizer = Tokenizer.from_str(json)
            self._compiled = tokenizer.compile()
            unknown = msgspec.json.decode(json, type=_Description).model
        except (ValueError, msgspec.DecodeError) as error:
            raise InputError(
                "The file tokenizer.json is damaged, or is of a kind that cannot be read. Download it again."
            ) from error
        self._meaningless = {id for id, token in self._compiled.added_tokens.items() if token.special}
        if unknown.unk_id is not None:
            self._meaningless.add(unknown.unk_id)
        self._unknown_piece = unknown.unk_token
        self._space = None if isinstance(tokenizer.model, models.WordPiece) else self._mark_of_a_space()

    def _mark_of_a_space(self) -> str | None:
        """What comes first in a piece that begins a word, if anything does."""
        for mark in (_SENTENCEPIECE_SPACE, _BYTE_LEVEL_SPACE):
            if self._compiled.token_to_id(mark) is not None:
                return mark
        return None

    def pieces(self) -> dict[str, int]:
        """Each piece that can be part of a word, with its id, in order of id."""
        found = {}
        for id in sorted(self._compiled.get_vocab().values()):
            piece = self._piece(id)
            if piece:
                found[piece] = id
        return found

    def split(self, words: Sequence[str]) -> list[list[str | None]]:
        """Each word's pieces, with None for an unknown one. A phrase such as new_york is split as its words."""
        lead = " " if self._space == _BYTE_LEVEL_SPACE else ""  # or it would be split as the end of a word
        texts = [lead + word.replace("_", " ") for word in words]
        encodings = self._compiled.encode_batch(
            texts, add_special_tokens=False, padding=None, truncation=None
        )
        ids_of_words = [encoding.ids for encoding in encodings]
        used = {id for ids in ids_of_words for id in ids}
        pieces = {id: self._piece(id) for id in used}
        return [[pieces[id] for id in ids if pieces[id] != ""] for ids in ids_of_words]

    def _piece(self, id: int) -> str | None:
        """None for the unknown piece and the like, and "" for a space by itself."""
        piece = self._compiled.id_to_token(id)
        if piece is None or id in self._meaningless or piece == self._unknown_piece or _IS_RESERVED(piece):
            return None
        if self._space is None:
            return piece
        if not piece.startswith(self._space):
            return CARRIES_ON + piece
        bare = piece.removeprefix(self._space)
        return piece if bare.startswith(CARRIES_ON) else bare  # so that no two are spelt alike


def is_splitter_of(json: str, pieces: list[str]) -> bool:
    """Whether this is a tokenizer with exactly these pieces."""
    try:
        return Splitter(json).pieces().keys() == set(pieces)
    except InputError:
        return False
