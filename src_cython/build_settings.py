"""The Cython directives, the kernel modules to build, and each compiler's flags, for setup.py."""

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
    """An instruction set: its header in lanes/, and its flags for gcc or clang, and for MSVC."""

    header: str
    gnu: tuple[str, ...] = ()
    msvc: tuple[str, ...] = ()


AVX2 = ("-mavx2", "-mfma", "-mbmi", "-mbmi2")
AVX512 = (*AVX2, *(f"-mavx512{part}" for part in ("f", "dq", "bw", "vl")))

# The oldest compilers allowed. Apple's clang 12 is based on clang 10. lanes.h checks the version of
# MSVC.
OLDEST = {"gcc": 10, "clang": 10, "Apple clang": 12}

# On macOS one command may compile for both x86-64 and arm64, if Python or ARCHFLAGS asks for it.
PLATFORM = sysconfig.get_platform()
MACOS = PLATFORM.startswith("macosx")
TARGETS = (MACOS and os.environ.get("ARCHFLAGS")) or PLATFORM
X86 = any(name in TARGETS for name in ("x86_64", "amd64", "universal2"))

# The kernels are compiled for each entry, in float64 and in float32. "scalar" and "fused" work on
# one element at a time, and "fused" does so with fused multiply-adds. gevcore/_dispatch.py makes a
# build by pairing a vector entry with one of those two.
LANES = {"baseline": Lanes("baseline"), "scalar": Lanes("scalar")}
if X86:
    LANES["avx2"] = Lanes("avx2", AVX2, ("/arch:AVX2",))
    LANES["avx512"] = Lanes("avx512", (*AVX512, "-mprefer-vector-width=512"), ("/arch:AVX512",))
    LANES["fused"] = Lanes("scalar", AVX2, ("/arch:AVX2",))
# A setting such as GEVCORE_LANES=avx512,fused compiles only those entries, for a quicker build.
if chosen := os.environ.get("GEVCORE_LANES"):
    LANES = {name: LANES[name] for name in chosen.split(",")}

# These flags ask for strict IEEE arithmetic, and forbid the compiler to fuse a multiply and an add.
# It may ignore errno and traps, so that it can compute both sides of a choice without a branch.
# They come after any inherited flags, such as CFLAGS, and so override them. lanes.h checks that.
STRICT, SAFE = ["-O3", "-fno-fast-math"], ["-fno-unsafe-math-optimizations"]
GNU_FLAGS = [*STRICT, "-ffp-contract=off", "-fno-math-errno", "-fno-trapping-math", "-g0"]
FLAGS = {"gcc": SAFE + GNU_FLAGS, "clang": GNU_FLAGS, "msvc": ["/O2", "/fp:precise"]}
if X86:
    # gcc 10 spills integers to the MMX registers, which leaves long double broken for the caller.
    FLAGS["gcc"].append("-mno-mmx")
# The linker needs these too. With an inherited -ffast-math, it would add code that sets
# flush-to-zero for the whole process.
LINKER_FLAGS = {"gcc": STRICT + SAFE, "clang": STRICT + SAFE, "msvc": []}

# The remaining flags apply only to the kernels.
CXX = ["-std=c++17", "-fno-exceptions", "-Wno-unused-function"]
# This makes the compiler inline every `cdef inline` function.
INLINE = ["-DCYTHON_INLINE=inline __attribute__((always_inline))"]
# A `real` spans several vector registers. These flags make gcc keep the work on those registers
# interleaved, so that it overlaps, and stop gcc from turning a blend back into a branch.
KEEP_ORDER = ["-fno-tree-ter", "-fno-tree-sink", "-fno-tree-pre", "-fno-thread-jumps"]
KEEP_ORDER += ["-fschedule-insns", "-fsched-pressure"]
if os.environ.get("GEVCORE_DEBUG"):
    # Turn inlining off. Under a sanitizer, the inlined kernels take many minutes to compile.
    INLINE, KEEP_ORDER = ["-O1", "-fno-inline"], []
# gcc would warn of a value that is set under some condition, even if it is read only under the same
# condition. So its warnings of uninitialised values are turned off.
KERNEL_FLAGS = {
    "gcc": [*CXX, *INLINE, "-Wno-uninitialized", "-Wno-maybe-uninitialized"],
    "clang": [*CXX, *INLINE],
    "msvc": ["/std:c++17", "/Zc:preprocessor", "/bigobj", "/DCYTHON_INLINE=__forceinline"],
}


def kernel_modules() -> list[str]:
    """The names of the kernel modules. The float64 ones come first, as they compile most slowly."""
    return [f"_{name}_{bits}" for bits in (64, 32) for name in LANES]


def compiler_flags(module: str, compiler: str) -> list[str]:
    if module not in kernel_modules():
        return FLAGS[compiler]
    _, name, bits = module.split("_")
    header, gnu, msvc = LANES[name]
    target = [*(msvc if compiler == "msvc" else gnu), f"-DLANES_HEADER=<lanes/{header}.h>"]
    if MACOS and compiler == "clang" and gnu:
        # A universal build compiles this x86-64 module for arm64 too. That copy is never imported,
        # so it gets the scalar header, which compiles anywhere.
        target = [part for flag in target for part in ("-Xarch_x86_64", flag)]
        target += ["-Xarch_arm64", "-DLANES_HEADER=<lanes/scalar.h>"]
    order = KEEP_ORDER if compiler == "gcc" and header != "scalar" else []
    single = f"-DSINGLE={int(bits == '32')}"
    return [*FLAGS[compiler], *KERNEL_FLAGS[compiler], *target, *order, single]
