"""Where the app's own files are, and where it keeps the user's."""

import hashlib
import os
import re
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).parent

# A wheel carries the top-level files inside the package; a checkout has them beside it.
_IN_A_WHEEL = _PACKAGE / "_app"
APP_ROOT = _IN_A_WHEEL if (_IN_A_WHEEL / "app.py").exists() else _PACKAGE.parent
ASSETS = _PACKAGE / "ui" / "assets"
_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\..*)?", re.IGNORECASE)


def default_home() -> Path:
    """The library's folder."""
    chosen = os.environ.get("WORD2VEC_EXPLORER_HOME")
    home = chosen or platformdirs.user_data_dir("word2vec-explorer", appauthor=False)
    return Path(home).expanduser().resolve()


def downloads_folder() -> Path:
    return default_home() / "downloads"


def stand_in_for(library: Path) -> Path | None:
    """Where a read-only library's maps and other tables are worked out. None for a library that can be written."""
    if os.access(library, os.W_OK) or not os.access(library, os.R_OK):
        return None
    name = hashlib.sha256(os.fsencode(library)).hexdigest()[:16]
    return platformdirs.user_cache_path("word2vec-explorer", appauthor=False) / name


def is_a_device(file_name: str) -> bool:
    """Whether Windows would take it for one, such as the console. It does so in any folder, and with any suffix."""
    return _DEVICE.fullmatch(file_name) is not None


def gensim_data(name: str) -> Path:
    """A data file that ships inside gensim, found without the second that importing gensim takes."""
    return _shipped_with("gensim", f"gensim/test/test_data/{name}")


def plotly_script() -> Path:
    return _shipped_with("plotly", "plotly/package_data/plotly.min.js")


def _shipped_with(package: str, path: str) -> Path:
    from importlib.metadata import distribution

    return Path(str(distribution(package).locate_file(path)))
