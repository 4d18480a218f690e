"""What the build does to the firmware's source so that it takes less of a board's memory.

Statements stay on their lines, so a traceback's file and line still match the source.
"""

from collections.abc import Mapping

from band_it.build.shrink.compact import compact
from band_it.build.shrink.constants import fold
from band_it.build.shrink.names import share_private_names
from band_it.build.shrink.tables import pages_on_file


def shrink(sources: Mapping[str, bytes]) -> dict[str, bytes]:
    """Takes all the modules that ship together, by path. Returns them, and their tables' files."""
    code, tables = dict(sources), {}
    for name in sources:
        if name.endswith("_tables.py"):
            code[name], tables[name.removesuffix("py") + "bin"] = pages_on_file(code[name])
    return share_private_names({name: compact(text) for name, text in fold(code).items()}) | tables
