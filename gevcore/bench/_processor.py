"""Names the processor, well enough to tell one generation from another."""

import platform
from pathlib import Path

CPUINFO = Path("/proc/cpuinfo")
# Linux's fields that identify a core, on x86-64 and on arm64, and the words that we print.
IDENTITY = {
    "vendor_id": "vendor",
    "cpu family": "family",
    "model": "model",
    "stepping": "stepping",
    "CPU implementer": "vendor",
    "CPU part": "part",
    "CPU variant": "variant",
    "CPU revision": "revision",
}
# Linux's flag for each set of vector instructions, widest first.
VECTOR_SETS = {
    "avx512f": "AVX-512",
    "avx2": "AVX2",
    "avx": "AVX",
    "sse2": "SSE2",
    "sve2": "SVE2",
    "sve": "SVE",
    "asimd": "NEON",
}


def describe(cpuinfo: str) -> str:
    """The first processor in this text, which has the format of /proc/cpuinfo.

    The model's name is not enough: a virtual machine may give "AMD EPYC" for any generation.
    """
    lines = (line.partition(":") for line in cpuinfo.split("\n\n")[0].splitlines())
    fields = {key.strip(): value.strip() for key, _, value in lines}
    flags = fields.get("flags", fields.get("Features", "")).split()
    details = [f"{word} {fields[key]}" for key, word in IDENTITY.items() if key in fields]
    details += [name for flag, name in VECTOR_SETS.items() if flag in flags][:1]
    name = fields.get("model name", platform.machine())
    return f"{name} ({', '.join(details)})" if details else name


def cpu_name() -> str:
    """This machine's processor. Outside Linux, it is the name that Python has for it."""
    if CPUINFO.exists():
        return describe(CPUINFO.read_text())
    return platform.processor() or platform.machine()
