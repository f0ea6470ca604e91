"""Subtitles and timed transcripts. A file is a document or, where speakers are named, each turn is."""

import re
import warnings
from collections.abc import Iterator

from explorer.corpus.builder import Document
from explorer.corpus.files import File
from explorer.corpus.formats import Format, begins, holds
from explorer.corpus.reading import Reading, parsing
from explorer.corpus.tables import record_documents
from explorer.corpus.wrapping import closed_up

_SRT = r"(?:\d+[ \t]*\n)?\d\d?:\d\d:\d\d[,.]\d{1,3} ?--> ?\d"
_SBV_TIMES = r"(\d:\d\d:\d\d\.\d{3}),(\d:\d\d:\d\d\.\d{3})$"
_IS_VTT = begins(r"WEBVTT(?:[ \t][^\n]*)?\n")
_FROM_THE_TIMES = re.compile(r"^[^\n]*-->.*", re.MULTILINE | re.DOTALL)
_VOICE = re.compile(r"<v(?:\.[\w.]+)? ([^<>]{1,60})>")
_NOT_SPOKEN = re.compile(r"<[^<>]{0,100}>|\[[^\[\]]{0,60}\]|\([A-Z ]{3,40}\)|[♪♫]|^(?:>>|-)", re.MULTILINE)
_SPEAKER = re.compile(r"([^\s:][^:\n]{0,40}): ")
_UNCLOSED_BRACE = re.compile(r"\{(?![^{}\n]*+\})")
_MOSTLY = 0.8


def read(file: File, reading: Reading) -> Iterator[Document]:
    with parsing("subtitles"):
        cues = list(_cues(reading.text(file), reading))
    if not _name_their_speakers(cues):
        text = closed_up("\n".join(cues)).replace("\n", " ")
        return iter([Document(file.name, [text])])
    records = ({"speaker": name, "text": " ".join(said)} for name, said in _turns(cues))
    return record_documents(file.name, records, reading, "text")


def _name_their_speakers(cues: list[str]) -> bool:
    """Most begin with a name, and the names come again."""
    names = [found[1] for found in map(_SPEAKER.match, cues) if found]
    return len(names) >= max(2, _MOSTLY * len(cues)) and len(set(names)) <= len(names) / 2 + 1


def _turns(cues: list[str]) -> list[tuple[str, list[str]]]:
    turns: list[tuple[str, list[str]]] = []
    for cue in cues:
        found = _SPEAKER.match(cue)
        if not turns or (found and found[1] != turns[-1][0]):
            turns.append((found[1] if found else "", []))
        turns[-1][1].append(cue[found.end() :] if found else cue)
    return turns


def _cues(source: str, reading: Reading) -> Iterator[str]:
    import pysubs2

    with warnings.catch_warnings():
        warnings.simplefilter("ignore", UserWarning)  # of a line that looks like times; it is read as text
        subtitles = pysubs2.SSAFile.from_string(_fit_for_pysubs2(source))
    shown: list[str] = []
    for event in subtitles.get_text_events():
        lines = [line.strip() for line in _NOT_SPOKEN.sub("", event.plaintext).split("\n") if line.strip()]
        repeated = _rolled_over(shown, lines)
        reading.tally(repeated, "line", "repeated from the caption before left out")
        shown = lines or shown
        said = " ".join(lines[repeated:])
        if said:
            yield f"{event.name}: {said}" if event.name else said


def _fit_for_pysubs2(source: str) -> str:
    if _IS_VTT(source):  # it would take a cue's name, or a note, for more of the cue before
        timed = [_FROM_THE_TIMES.search(block) for block in source.split("\n\n")]
        source = "WEBVTT\n\n" + "\n\n".join(_VOICE.sub(r"\1: ", found[0]) for found in timed if found)
    source = re.sub(f"(?m)^{_SBV_TIMES}", r"0\1 --> 0\2", source)
    return _UNCLOSED_BRACE.sub("", source)  # it would search to the end from each


def _rolled_over(before: list[str], lines: list[str]) -> int:
    """Automatic captions roll: each begins with so many of the last lines of the one before."""
    overlaps = range(1, min(len(lines), len(before)) + 1)
    return max((n for n in overlaps if lines[:n] == before[-n:]), default=0)


_IS_ANOTHER = begins(rf"{_SRT}|{_SBV_TIMES}|\[Script Info\]\n", re.MULTILINE)
_HAS_A_CUE = holds("-->", r"[\d:.]{9,13}[ \t]+-->")


def _are_subtitles(opening: str) -> bool:
    return _HAS_A_CUE(opening) if _IS_VTT(opening) else _IS_ANOTHER(opening)


FORMAT = Format("subtitles", "Subtitles", read, _are_subtitles)
