"""Prints what a compiler or CMake needs to use libgevcore, the C library inside this package.

For example: cc main.c $(python -m gevcore.config --cflags --libs)
"""

import argparse
import shlex
import sys

from gevcore import get_include
from gevcore._dispatch import LIBRARY

__all__: list[str] = []


def _main() -> None:
    folder = LIBRARY.parent
    # The run path lets the program find the library when it starts. Windows has no such thing.
    run_path = [] if sys.platform == "win32" else [f"-Wl,-rpath,{folder}"]
    options = {
        "--cflags": ("the compiler's flags", [f"-I{get_include()}"]),
        "--libs": ("the linker's flags", [f"-L{folder}", *run_path, "-lgevcore"]),
        "--libdir": ("the library's folder", [str(folder)]),
        "--cmakedir": ("the folder for CMake's gevcore_DIR", [str(folder / "cmake" / "gevcore")]),
    }
    parser = argparse.ArgumentParser(prog="python -m gevcore.config", description=__doc__)
    for name, (meaning, _) in options.items():
        parser.add_argument(name, action="append_const", const=name, dest="asked", help=meaning)
    if not (asked := parser.parse_args().asked):
        parser.error(f"give at least one of {', '.join(options)}")
    words = [word for name in asked for word in options[name][1]]
    # A folder alone is printed as it is. Flags are quoted for make or `eval`, if they need it.
    print(words[0] if asked in (["--libdir"], ["--cmakedir"]) else shlex.join(words))


if __name__ == "__main__":
    _main()
