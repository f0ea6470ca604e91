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
_VOICE = re.compile(r"<v(?:\.[\w.]+)? ([^<>]{1,60})>")
_NOT_SPOKEN = re.compile(r"<[^<>]{0,100}>|\[[^\[\]]{0,60}\]|\([A-Z ]{3,40}\)|[♪♫]|^(?:>>|-)", re.MULTILINE)
_SPEAKER = re.compile(r"([^\s:][^:\n]{0,40}): ")
_UNCLOSED_BRACE = re.compile(r"\{(?![^{}\n]*+\})")
_MOSTLY = 0.8


def read(file: File, reading: Reading) -> Iterator[Document]:
    with parsing("subtitles"):
        cues = list(_cues(reading.text(file), reading))
    speakers = [_SPEAKER.match(cue) for cue in cues]
    names = [found[1] for found in speakers if found]
    if len(names) < max(2, _MOSTLY * len(cues)) or 2 * len(set(names)) > len(names) + 2:
        return iter([Document(file.name, [closed_up("\n".join(cues)).replace("\n", " ")])])
    turns: list[tuple[str, list[str]]] = []
    for cue, found in zip(cues, speakers, strict=True):
        if not turns or (found and found[1] != turns[-1][0]):
            turns.append((found[1] if found else "", []))
        turns[-1][1].append(cue[found.end() :] if found else cue)
    return record_documents(
        file.name, ({"speaker": name, "text": " ".join(said)} for name, said in turns), reading, "text"
    )


def _cues(source: str, reading: Reading) -> Iterator[str]:
    """Automatic captions roll: each repeats the line before it."""
    import pysubs2

    if _IS_VTT(source):  # pysubs2 would take a cue's name, or a note, for more of the cue before
        timed = [
            re.search(r"^[^\n]*-->.*", block, re.MULTILINE | re.DOTALL) for block in source.split("\n\n")
        ]
        source = "WEBVTT\n\n" + "\n\n".join(_VOICE.sub(r"\1: ", found[0]) for found in timed if found)
    source = re.sub(f"(?m)^{_SBV_TIMES}", r"0\1 --> 0\2", source)
    source = _UNCLOSED_BRACE.sub("", source)  # pysubs2 would search to the end from each
    shown: list[str] = []
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", UserWarning)  # of a line that looks like times; it is read as text
        subtitles = pysubs2.SSAFile.from_string(source)
    for event in subtitles.get_text_events():
        lines = [line.strip() for line in _NOT_SPOKEN.sub("", event.plaintext).split("\n") if line.strip()]
        repeated = max(
            (n for n in range(1, min(len(lines), len(shown)) + 1) if lines[:n] == shown[-n:]), default=0
        )
        reading.tally(repeated, "line", "repeated from the caption before left out")
        shown = lines or shown
        if lines[repeated:]:
            yield (f"{event.name}: " if event.name else "") + " ".join(lines[repeated:])


_IS_ANOTHER = begins(rf"{_SRT}|{_SBV_TIMES}|\[Script Info\]\n", re.MULTILINE)
_HAS_A_CUE = holds("-->", r"[\d:.]{9,13}[ \t]+-->")


def _are_subtitles(opening: str) -> bool:
    return _HAS_A_CUE(opening) if _IS_VTT(opening) else _IS_ANOTHER(opening)


FORMAT = Format("subtitles", "Subtitles", read, _are_subtitles)
