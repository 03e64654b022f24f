"""Compiles the Cython sources. The project's metadata is in pyproject.toml."""

import os
import re
import runpy
import subprocess
from itertools import pairwise
from pathlib import Path

import numpy
from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import PlatformError

SOURCE = Path("src_cython")
SETTINGS = runpy.run_path(str(SOURCE / "build_settings.py"))
ADVICE = (
    "Install a current gcc and g++, or clang (apt install build-essential, or xcode-select "
    "--install), or name them in the CC and CXX environment variables."
)


def identify(command: list[str]) -> tuple[str, int]:
    """The name and major version of a compiler like gcc or clang, from its predefined macros."""
    # clang refuses to preprocess for the two processors of a universal build at once.
    words = [word for last, word in pairwise(["", *command]) if "-arch" not in (last, word)]
    try:
        lines = subprocess.check_output([*words, "-dM", "-E", "-"], input="", text=True)
    except (OSError, subprocess.CalledProcessError) as error:
        raise PlatformError(
            f"gevcore needs a C and a C++ compiler, and {command[0]!r} did not run. {ADVICE}"
        ) from error
    macros = dict(re.findall(r"#define (\w+) (.*)", lines))
    if "__clang__" not in macros:
        return "gcc", int(macros.get("__GNUC__", 0))
    name = "Apple clang" if "__apple_build_version__" in macros else "clang"
    return name, int(macros["__clang_major__"])


class BuildExtensions(build_ext):
    """Chooses flags once the compiler is known."""

    def finalize_options(self) -> None:
        super().finalize_options()
        self.parallel = self.parallel or os.cpu_count()

    def family(self, language: str) -> str:
        if self.compiler.compiler_type == "msvc":
            return "msvc"
        command = self.compiler.compiler_so_cxx if language == "c++" else self.compiler.compiler_so
        name, version = identify(command)
        if version < (oldest := SETTINGS["OLDEST"][name]):
            raise PlatformError(
                f"gevcore needs {name} {oldest} or later, and {command[0]!r} is {name} {version}. "
                + ADVICE
            )
        return name.split()[-1]

    def build_extensions(self) -> None:
        families = {language: self.family(language) for language in ("c", "c++")}
        for extension in self.extensions:
            module, family = extension.name.rpartition(".")[2], families[extension.language]
            extension.extra_compile_args = SETTINGS["compiler_flags"](module, family)
            extension.extra_link_args = SETTINGS["LINKER_FLAGS"][family]
        super().build_extensions()


def extension(name: str, source: Path, language: str = "c") -> Extension:
    return Extension(
        name,
        [str(source)],
        language=language,
        include_dirs=[str(SOURCE), "gevcore/include", numpy.get_include()],
        define_macros=[
            ("NPY_NO_DEPRECATED_API", "NPY_2_0_API_VERSION"),
            ("NPY_TARGET_VERSION", "NPY_2_0_API_VERSION"),
        ],
        depends=[*sorted(map(str, SOURCE.rglob("*.h"))), str(SOURCE / "build_settings.py")],
    )


def kernel_extension(module: str) -> Extension:
    """Cython names a module after its source file, so each gets a file of one line."""
    source = Path("build", "modules", f"{module}.pyx")
    if not source.exists():
        source.parent.mkdir(parents=True, exist_ok=True)
        source.write_text(f'include "kernels{module[-2:]}.pxi"\n')
    return extension(f"gevcore._native.{module}", source, "c++")


extensions = [kernel_extension(module) for module in SETTINGS["kernel_modules"]()]
for source in sorted(SOURCE.glob("bindings/_*.pyx")):
    extensions.append(extension(f"gevcore._native.{source.stem}", source))
extensions.append(extension("gevcore.capi", SOURCE / "bindings" / "capi.pyx"))

setup(
    cmdclass={"build_ext": BuildExtensions},
    ext_modules=cythonize(
        extensions,
        build_dir="build/cython",
        include_path=[".", str(SOURCE)],
        compiler_directives=SETTINGS["DIRECTIVES"],
    ),
)
