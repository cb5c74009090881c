"""Users' ``.py`` files, imported under names that spell their paths.

A pickle names a rule's class by its module. With the path in that name, a worker process finds
the file by itself, however it was started and whatever the file is called.
"""

from __future__ import annotations

import contextlib
import importlib
import os
import sys
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import spec_from_file_location
from pathlib import Path
from types import CodeType, ModuleType

__path__: list[str] = []  # So that this module may have others beneath it.


def import_file(path: Path) -> ModuleType:
    """Run a file as a module, once."""
    return importlib.import_module(f"{__name__}.x{os.fsencode(path.resolve()).hex()}")


class _Loader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        # A worker shares the command's output, which may be JSON.
        with contextlib.redirect_stdout(sys.stderr):
            super().exec_module(module)

    def get_code(self, fullname: str) -> CodeType:
        # As for a script, no bytecode is kept, so none can be stale.
        return self.source_to_code(self.get_data(self.path), self.path)


class _Finder:
    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        package, _, spelt = name.rpartition(".x")
        if package != __name__:
            return None
        file = Path(os.fsdecode(bytes.fromhex(spelt)))
        # Last, so that its neighbours can be imported but hide nothing.
        if str(file.parent) not in sys.path:
            sys.path.append(str(file.parent))
        return spec_from_file_location(name, file, loader=_Loader(name, str(file)))


sys.meta_path.append(_Finder())
