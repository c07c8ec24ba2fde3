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
    names = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            names += [node.module, *(f"{node.module}.{alias.name}" for alias in node.names)]
    return tuple(names)


def named_files(code: str, files: Iterable[str]) -> list[str]:
    """Those of the data folder's `files` that `code` quotes or imports."""
    modules = {name.replace(".", "/") + ".py" for name in imported_modules(code)}
    return [
        file
        for file in files
        if file in modules or re.search(rf"[\"'/]{re.escape(file.rpartition('/')[2])}[\"']", code)
    ]
