"""Turns the Cython sources of the core into C++ that needs no Python, for setup.py and CMake.

Cython always writes a Python module. But it marks the sections of its output, and for a source
with only `noexcept nogil` functions, three of those sections are a whole C++ program. Each source
becomes a header of those three. A unit is a small C++ file that includes one such header, and is
compiled with the flags of one module.

Usage, by CMakeLists.txt: python src_cython/build_core.py FOLDER COMPILER VERSION
"""

import argparse
import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import build_settings as settings
import Cython
from Cython.Build import cythonize
from setuptools import Extension

SOURCE = Path("src_cython")
INCLUDE_DIRS = [str(SOURCE), "gevcore/include"]
SOURCES = {
    "kernels64": SOURCE / "_kernels64.pyx",
    "kernels32": SOURCE / "_kernels32.pyx",
    "library": SOURCE / "core" / "library.pyx",
}
# Our name for each compiler, by CMake's.
CMAKE_NAMES = {"GNU": "gcc", "Clang": "clang", "AppleClang": "Apple clang", "MSVC": "msvc"}


class Unit(NamedTuple):
    """A C++ file to compile, the generated headers that it includes, and its flags."""

    path: Path
    headers: list[Path]
    flags: list[str]


def write(path: Path, text: str) -> Path:
    """Write a file unless it already holds this text, so that it is not compiled again."""
    if not path.exists() or path.read_text("utf-8") != text:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8")
    return path


def without_python(translation: str, source: Path) -> tuple[list[str], str]:
    """Cut a Python module's C++ down to its #include lines, and its types and functions."""

    def between(start: str, end: str) -> str:
        if not (
            found := re.search(f"{re.escape(start)}.*?(?={re.escape(end)})", translation, re.S)
        ):
            raise SystemExit(
                f"gevcore cannot read what Cython {Cython.__version__} wrote for {source}: it "
                f"has no part from {start!r} to {end!r}. Build with a release of Cython that "
                "pyproject.toml allows."
            )
        # Cython's comments quote the source, and could be mistaken for code below.
        return re.sub(r"/\*.*?\*/", "", found[0], flags=re.S)

    section = "/* #### Code section: "
    includes = re.findall(r"#include .*", between("/* Early includes", "#ifdef _OPENMP"))
    code = (
        between(section + "type_declarations", section + "utility_code_proto ")
        + between("/* Module declarations from", section + "typeinfo")
        + between(section + "module_code", section + "module_exttypes")
    )
    if calls := set(re.findall(r"\b(?:_?Py(?!_ssize_t)|__Pyx_|__pyx_k_)\w+", code)):
        raise SystemExit(
            f"{source} must not need Python, but Cython {Cython.__version__} made it use "
            f"{', '.join(sorted(calls))}."
        )
    if "__pyx_v_" in between(section + "init_module", section + "pystring_table"):
        raise SystemExit(f"{source} sets a variable outside any function, which would never run.")
    return includes, re.sub(r"\n\s*\n", "\n", code)


def translate(folder: Path, bindings: Iterable[Extension] = ()) -> list[Extension]:
    """Write the core's headers in folder/core. Translate the bindings too, and return them."""
    core = [Extension(name, [str(source)], language="c++") for name, source in SOURCES.items()]
    translated = cythonize(
        [*core, *bindings],
        build_dir=str(folder),
        include_path=[".", str(SOURCE)],
        compiler_directives=settings.DIRECTIVES,
        nthreads=os.cpu_count(),
    )
    for (name, source), module in zip(SOURCES.items(), translated, strict=False):
        includes, code = without_python(Path(module.sources[0]).read_text("utf-8"), source)
        # The kernels are compiled once for each instruction set, and the copies are linked
        # together. An unnamed namespace keeps the linker from taking one copy for another.
        code = code if name == "library" else f"namespace {{{code}}}\n"
        write(
            folder / "core" / f"{name}.h", "\n".join(['#include "core/prelude.h"', *includes, code])
        )
    return translated[len(core) :]


def recipes() -> str:
    """The header that tells core/start.pxi which builds there are."""
    rows = []
    for name, build in settings.BUILDS.items():
        functions = [
            f"describe_{lanes}_{bits}" for lanes in (name, build.scalar) for bits in (64, 32)
        ]
        rows.append(f'    {{"{name}", {build.level}, {{{", ".join(functions)}}}}},')
    return "\n".join([
        *(f"void describe{module}(void *table);" for module in settings.kernel_modules()),
        "struct Recipe { const char *name; int level; void (*describe[4])(void *table); };",
        "static const Recipe RECIPES[] = {", *rows, "};",
        f"enum {{ RECIPE_COUNT = {len(rows)} }};\n",
    ])  # fmt: skip


def units(folder: Path, compiler: str) -> list[Unit]:
    """Write the units beside the headers, and return them, the slowest to compile first."""
    write(folder / "core" / "recipes.h", recipes())
    texts = {
        module: f'#include "kernels{module[-2:]}.h"\n'
        f"void describe{module}(void *table) {{ describe(table); }}\n"
        for module in settings.kernel_modules()
    }
    # The loader runs this initialiser before any code that depends on the library.
    texts["_library"] = (
        '#include "library.h"\nstatic const bool started = (start_library(), true);\n'
    )
    result = []
    for name, text in texts.items():
        flags = settings.core_flags(name, compiler)
        # With the flags in the file, a change of flags makes it be compiled again.
        path = write(folder / "core" / f"{name}.cpp", f"// {' '.join(flags)}\n{text}")
        headers = ["library.h", "recipes.h"] if name == "_library" else [f"kernels{name[-2:]}.h"]
        result.append(Unit(path, [path.with_name(header) for header in headers], flags))
    return result


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where to write the C++ and units.cmake")
    parser.add_argument("compiler", choices=CMAKE_NAMES)
    parser.add_argument("version", help="the compiler's version")
    arguments = parser.parse_args()
    major = int(arguments.version.partition(".")[0])
    family = settings.family_of(CMAKE_NAMES[arguments.compiler], major, "CMake's C++ compiler")
    translate(arguments.folder)
    lines = [f"set(link_flags {' '.join(settings.LINKER_FLAGS[family])})"]
    for path, _, flags in units(arguments.folder, family):
        options = " ".join(f'"{flag}"' for flag in flags)
        lines += [
            f'list(APPEND units "{path.as_posix()}")',
            f'set_property(SOURCE "{path.as_posix()}" PROPERTY COMPILE_OPTIONS {options})',
        ]
    write(arguments.folder / "units.cmake", "\n".join([*lines, ""]))


if __name__ == "__main__":
    main()
