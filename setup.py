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
    # Drop each "-arch NAME". A universal build on macOS names two, and clang refuses to preprocess
    # for both at once.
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


def module_name(source: str) -> str:
    """The name of the module that Cython makes from a source."""
    stem = Path(source).stem
    return f"gevcore._native.{stem}" if stem.startswith("_") else f"gevcore.{stem}"


def renamed(translation: str, old: str, new: str) -> str:
    """Return a source file that compiles Cython's output for module `old` as module `new`.

    Python finds a module by the name of its PyInit_ function, so only that has to change.
    """
    if old == new:
        return translation
    old, new = (name.rpartition(".")[2] for name in (old, new))
    path = Path(translation).with_stem(new)
    if not path.exists():
        path.write_text(f'#define PyInit_{old} PyInit_{new}\n#include "{Path(translation).name}"\n')
    return str(path)


class BuildExtensions(build_ext):
    """Runs Cython, and chooses each extension's flags once the compiler is known."""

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
        self.translate()
        super().build_extensions()

    def translate(self) -> None:
        """Run Cython once on each source. The modules of all instruction sets share its output."""
        sources = {module_name(each.sources[0]): each for each in self.extensions}
        translated = cythonize(
            [
                Extension(name, each.sources, language=each.language)
                for name, each in sources.items()
            ],
            build_dir="build/cython",
            include_path=[".", str(SOURCE)],
            compiler_directives=SETTINGS["DIRECTIVES"],
            nthreads=self.parallel,
        )
        outputs = {each.name: each.sources[0] for each in translated}
        for extension in self.extensions:
            name = module_name(extension.sources[0])
            extension.depends.append(outputs[name])
            extension.sources = [renamed(outputs[name], name, extension.name)]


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


# Cython's worker processes may import this file, and must not start another build.
if __name__ == "__main__":
    kernels = [
        extension(f"gevcore._native.{module}", SOURCE / f"_kernels{module[-2:]}.pyx", "c++")
        for module in SETTINGS["kernel_modules"]()
    ]
    bindings = [
        extension(module_name(str(source)), source)
        for source in sorted(SOURCE.glob("bindings/*.pyx"), reverse=True)
    ]
    # The slowest to compile go first, so that no core waits at the end: the float64 kernels, capi.
    half = len(kernels) // 2
    modules = kernels[:half] + bindings + kernels[half:]
    setup(cmdclass={"build_ext": BuildExtensions}, ext_modules=modules)
