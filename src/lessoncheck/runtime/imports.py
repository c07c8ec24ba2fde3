"""Which modules and data files a piece of code names."""

import ast
import re
from collections.abc import Iterable
from functools import lru_cache


@lru_cache(maxsize=4096)  # a rebuild asks again about every block
def imported_modules(code: str) -> tuple[str, ...]:
    """Dotted names. `from a import b` gives both `a` and `a.b`, since `b` may be a module."""
    if "import" not in code:
        return ()
    try:
        tree = ast.parse(re.sub(r"(?m)^%.*", "", code))
    except (SyntaxError, ValueError):
        return ()
    return tuple(name for node in ast.walk(tree) for name in imported_by(node))


def imported_by(node: ast.AST) -> list[str]:
    """Empty unless the node is itself an import."""
    if isinstance(node, ast.Import):
        return [alias.name for alias in node.names]
    if isinstance(node, ast.ImportFrom) and node.module and not node.level:
        return [node.module, *(f"{node.module}.{alias.name}" for alias in node.names)]
    return []


def named_files(code: str, files: Iterable[str]) -> list[str]:
    """Those of the data folder's `files` that `code` quotes or imports."""
    modules = {name.replace(".", "/") + ".py" for name in imported_modules(code)}
    return [
        file
        for file in files
        if file in modules or re.search(rf"[\"'/]{re.escape(file.rpartition('/')[2])}[\"']", code)
    ]
