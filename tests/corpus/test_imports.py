import ast

from explorer.paths import APP_ROOT


def imported_packages(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield node.module.split(".")[0]


def test_the_product_never_imports_unittest():
    files = [APP_ROOT / "app.py"]
    for folder in ("explorer", "pages", "sample_corpora"):
        files += (APP_ROOT / folder).rglob("*.py")
    assert len(files) > 100
    assert [path for path in files if "unittest" in imported_packages(path)] == []
