"""How the sources are compiled."""

import os
import sysconfig
from typing import NamedTuple

DIRECTIVES = {
    "language_level": 3,
    "cdivision": True,
    "cpow": True,
    "boundscheck": False,
    "wraparound": False,
    "auto_pickle": False,
    "freethreading_compatible": True,
}


class Lanes(NamedTuple):
    """A header of primitives, with its instruction set's flags for gcc or clang, and for MSVC."""

    header: str
    gnu: tuple[str, ...] = ()
    msvc: tuple[str, ...] = ()


AVX2 = ("-mavx2", "-mfma", "-mbmi", "-mbmi2")
AVX512 = (*AVX2, *(f"-mavx512{part}" for part in ("f", "dq", "bw", "vl")))

# The oldest releases allowed. Apple's clang 12 is based on clang 10. lanes.h checks MSVC's.
OLDEST = {"gcc": 10, "clang": 10, "Apple clang": 12}

# On macOS one command may compile for both x86-64 and arm64, if Python or ARCHFLAGS asks for it.
PLATFORM = sysconfig.get_platform()
MACOS = PLATFORM.startswith("macosx")
TARGETS = (MACOS and os.environ.get("ARCHFLAGS")) or PLATFORM
X86 = any(name in TARGETS for name in ("x86_64", "amd64", "universal2"))

# Each is compiled in float64 and in float32. gevcore/_dispatch.py pairs them into builds.
LANES = {"baseline": Lanes("baseline"), "scalar": Lanes("scalar")}
if X86:
    LANES["avx2"] = Lanes("avx2", AVX2, ("/arch:AVX2",))
    LANES["avx512"] = Lanes("avx512", (*AVX512, "-mprefer-vector-width=512"), ("/arch:AVX512",))
    LANES["fused"] = Lanes("scalar", AVX2, ("/arch:AVX2",))
# For a quick build while working on the kernels, such as GEVCORE_LANES=avx512,fused.
if chosen := os.environ.get("GEVCORE_LANES"):
    LANES = {name: LANES[name] for name in chosen.split(",")}

# Strict IEEE arithmetic with no fusing of the compiler's own, in loops that may compute both sides
# of a choice. These follow any inherited flags, and so override them; lanes.h checks that they did.
STRICT, SAFE = ["-O3", "-fno-fast-math"], ["-fno-unsafe-math-optimizations"]
GNU_FLAGS = [*STRICT, "-ffp-contract=off", "-fno-math-errno", "-fno-trapping-math", "-g0"]
FLAGS = {"gcc": SAFE + GNU_FLAGS, "clang": GNU_FLAGS, "msvc": ["/O2", "/fp:precise"]}
if X86:
    # gcc 10 spills integers to the MMX registers, which leaves long double broken for the caller.
    FLAGS["gcc"].append("-mno-mmx")
# With fast math, the linker adds code that sets flush-to-zero for the whole process.
LINKER_FLAGS = {"gcc": STRICT + SAFE, "clang": STRICT + SAFE, "msvc": []}

# In the kernels, Cython's `inline` is binding. gcc cannot see that a value which is set under a
# condition is read only under the same. In vector code it must keep the parts of a `real`
# interleaved, and must not turn blends back into branches by moving work under them.
CXX = ["-std=c++17", "-fno-exceptions", "-Wno-unused-function"]
INLINE = ["-DCYTHON_INLINE=inline __attribute__((always_inline))"]
KEEP_ORDER = ["-fno-tree-ter", "-fno-tree-sink", "-fno-tree-pre", "-fno-thread-jumps"]
KEEP_ORDER += ["-fschedule-insns", "-fsched-pressure"]
if os.environ.get("GEVCORE_DEBUG"):
    # For sanitizers, under which the inlined kernels take many minutes to compile.
    INLINE, KEEP_ORDER = ["-O1", "-fno-inline"], []
KERNEL_FLAGS = {
    "gcc": [*CXX, *INLINE, "-Wno-uninitialized", "-Wno-maybe-uninitialized"],
    "clang": [*CXX, *INLINE],
    "msvc": ["/std:c++17", "/Zc:preprocessor", "/bigobj", "/DCYTHON_INLINE=__forceinline"],
}


def kernel_modules() -> list[str]:
    """The slowest to compile come first."""
    return [f"_{name}_{bits}" for bits in (64, 32) for name in LANES]


def compiler_flags(module: str, compiler: str) -> list[str]:
    if module not in kernel_modules():
        return FLAGS[compiler]
    _, name, bits = module.split("_")
    header, gnu, msvc = LANES[name]
    target = [*(msvc if compiler == "msvc" else gnu), f"-DLANES_HEADER=<lanes/{header}.h>"]
    if MACOS and compiler == "clang" and gnu:
        # The half for arm64 is never imported, and only has to compile.
        target = [part for flag in target for part in ("-Xarch_x86_64", flag)]
        target += ["-Xarch_arm64", "-DLANES_HEADER=<lanes/scalar.h>"]
    order = KEEP_ORDER if compiler == "gcc" and header != "scalar" else []
    single = f"-DSINGLE={int(bits == '32')}"
    return [*FLAGS[compiler], *KERNEL_FLAGS[compiler], *target, *order, single]
