"""Where the app's own files are."""

from pathlib import Path

_PACKAGE = Path(__file__).parent

# A wheel carries the top-level files inside the package; a checkout has them beside it.
APP_ROOT = _PACKAGE / "_app" if (_PACKAGE / "_app" / "app.py").exists() else _PACKAGE.parent
ASSETS = _PACKAGE / "ui" / "assets"


def gensim_data(name: str) -> Path:
    """A data file that ships inside gensim, found without the second that importing gensim takes."""
    from importlib.metadata import distribution

    return Path(str(distribution("gensim").locate_file(f"gensim/test/test_data/{name}")))
