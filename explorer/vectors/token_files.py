"""Finding a token table's two files in a folder, an upload or a zip."""

import re
import shutil
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from explorer.corpus.files import DAMAGE, Allowance, Source, is_clutter
from explorer.errors import InputError
from explorer.phrasing import listed, quoted

# A browser calls a second download "tokenizer (1).json".
_IS_TOKENIZER = re.compile(r"tokenizer( ?\([0-9]+\)|-[0-9]+)?\.json").fullmatch
_IS_PICKLED_WEIGHTS = re.compile(r"pytorch_model.*\.bin|.*\.(pt|pth|ckpt)").fullmatch
_BOTH = "A token table needs both tokenizer.json and model.safetensors, brought together."


@dataclass(frozen=True)
class TableFiles:
    tokenizer: Path
    weights: list[Path]  # a large model's are in several files


def is_token_table(sources: list[Source]) -> bool:
    """Whether these are meant as one, even if a file is missing."""
    paths = map(_path, _names_in_zip(sources) or [source.name for source in sources])
    return any(_IS_TOKENIZER(path.name) or path.suffix == ".safetensors" for path in paths)


@contextmanager
def table_files(sources: list[Source]) -> Iterator[TableFiles]:
    zipped = _names_in_zip(sources)
    if not zipped:
        paths = {source.name: source.path for source in sources}
        tokenizer, *weights = [paths[name] for name in _needed([source.name for source in sources])]
        yield TableFiles(tokenizer, weights)
        return
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        tokenizer, *weights = _unpacked(sources[0].path, _needed(zipped), Path(folder))
        yield TableFiles(tokenizer, weights)


def _path(name: str) -> PurePosixPath:
    return PurePosixPath(name.replace("\\", "/").lower())


def _names_in_zip(sources: list[Source]) -> list[str]:
    """Empty unless the one source is a sound zip."""
    if len(sources) != 1:
        return []
    try:
        with zipfile.ZipFile(sources[0].path) as archive:
            return [name for name in archive.namelist() if not is_clutter(name)]
    except DAMAGE:
        return []


def _needed(names: list[str]) -> list[str]:
    """The tokenizer's name, then those of the weights that lie beside it."""
    tokenizer = _tokenizer_among(names)
    beside = [name for name in names if _path(name).parent == _path(tokenizer).parent]
    weights = [name for name in beside if _path(name).suffix == ".safetensors"]
    if weights:
        return [tokenizer, *weights]
    if any(_IS_PICKLED_WEIGHTS(_path(name).name) for name in beside):
        raise InputError(
            "This model's weights are only in a pickle file, as PyTorch writes. "
            "Pickles can run code, so they are not opened. Bring its model.safetensors instead."
        )
    raise InputError(f"There is no model.safetensors beside tokenizer.json. {_BOTH}")


def _tokenizer_among(names: list[str]) -> str:
    """The outermost, since a model may keep copies for other programs in folders of its own."""
    depths = {name: len(_path(name).parts) for name in names if _IS_TOKENIZER(_path(name).name)}
    if not depths:
        raise InputError(f"There is no tokenizer.json here. {_BOTH}")
    least = min(depths.values())
    outermost = [name for name, depth in depths.items() if depth == least]
    if len(outermost) > 1:
        found = listed([quoted(name) for name in outermost])
        raise InputError(f"There are several models here ({found}). Bring one at a time.")
    return outermost[0]


def _unpacked(path: Path, names: list[str], folder: Path) -> list[Path]:
    """By number, never under the archive's own names."""
    copies = [folder / str(number) for number in range(len(names))]
    with zipfile.ZipFile(path) as archive:
        Allowance(lambda: path.stat().st_size).spend(sum(archive.getinfo(name).file_size for name in names))
        for name, copy in zip(names, copies, strict=True):
            try:
                member = archive.open(name)
            except NotImplementedError:
                raise InputError("This kind of zip cannot be read. Unpack it first.") from None
            except RuntimeError:
                raise InputError("This zip has a password. Unpack it first.") from None
            with member, copy.open("wb") as stream:
                shutil.copyfileobj(member, stream)
    return copies
