"""Write the C interface, the kernels' wrappers and the ufuncs' modules from the catalogue.

The catalogue is gevcore/_catalogue.py. Usage: python src_cython/generate.py [root]
"""

import argparse
import re
import runpy
import textwrap
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from string import Template
from types import SimpleNamespace
from typing import Any, NamedTuple

HERE = Path(__file__).parent
NOTICE = "Written by src_cython/generate.py from gevcore/_catalogue.py. Do not edit."
ROWS = SimpleNamespace(**runpy.run_path(str(HERE.parent / "gevcore" / "_catalogue.py")))
KERNELS = list(ROWS.CATALOGUE.values())
# The version of the C interface that gave every function its float32 and array forms.
FORMS_SINCE = 2
CONSTANTS = [(row.name.upper(), k, row.class_name) for k, row in enumerate(ROWS.LOSSES)]
CONSTANTS += ROWS.CONSTANTS


class Entry(NamedTuple):
    """A function of libgevcore, and so a member of the table of function pointers in gevcore.h.

    `since` is the version of the C interface that added it. `body` holds its lines of Cython, and
    is empty for a function that is written by hand in core/exports.pxi.
    """

    since: int
    comment: str
    declaration: str
    body: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return re.findall(r"(\w+)\(", self.declaration)[0]

    def renamed(self, template: str) -> str:
        """The declaration, with the function's name put through a template."""
        return self.declaration.replace(f"{self.name}(", f"{template.format(self.name)}(")


def wrapped(text: str, first: str, rest: str) -> str:
    return textwrap.fill(text, 100, initial_indent=first, subsequent_indent=rest)


def scalar_form(row: Any, ctype: str, name: str) -> tuple[str, tuple[str, ...]]:
    single, (out, *others) = ctype == "float", row.outputs
    parameters = [f"{ctype} {argument}" for argument in row.arguments]
    parameters += [f"{ctype}* {output}" for output in row.outputs if others]
    places = [f"&{argument}" for argument in row.arguments]
    places += row.outputs if others else [f"&{out}"]
    body = [f"cdef void* rows[{len(places)}]", f"rows[:] = [{', '.join(places)}]"]
    if single and not row.single:
        counts = f"{len(row.arguments)}, {len(places)}"
        body += [f"cdef Py_ssize_t[{len(places)}] steps = {[0] * len(places)}"]
        body += [f"apply_to_arrays(kt.{row.symbol.upper()}_ROW, True, {counts}, 1, rows, steps)"]
    else:
        body += [f"apply_to_element(kt.{row.symbol.upper()}_ROW, {single}, rows)"]
    body = body if others else [f"cdef {ctype} {out}", *body, f"return {out}"]
    return f"{'void' if others else ctype} {name}({', '.join(parameters)})", tuple(body)


def array_form(row: Any, ctype: str, name: str) -> tuple[str, tuple[str, ...]]:
    parameters = [f"const {ctype}* {arg}, Py_ssize_t {arg}_step" for arg in row.arguments]
    parameters += [f"{ctype}* {output}" for output in row.outputs]
    places = [f"<void*>{operand}" for operand in (*row.arguments, *row.outputs)]
    steps = [f"{argument}_step" for argument in row.arguments] + ["1"] * len(row.outputs)
    settings = f"{ctype == 'float'}, {len(row.arguments)}, {len(places)}"
    return f"void {name}(Py_ssize_t n, {', '.join(parameters)})", (
        f"cdef void* rows[{len(places)}]",
        f"cdef Py_ssize_t[{len(places)}] steps = [{', '.join(steps)}]",
        f"rows[:] = [{', '.join(places)}]",
        f"apply_to_arrays(kt.{row.symbol.upper()}_ROW, {settings}, n, rows, steps)",
    )


def c_table() -> list[Entry]:
    """The entries, sorted by version so that a new one never moves a released one.

    Within a version they keep the catalogue's order.
    """
    entries = []
    for row in sorted((row for row in KERNELS if row.since), key=lambda row: row.since):
        later, comment = max(row.since, FORMS_SINCE), f"gevcore.{row.module}"
        entries += [
            Entry(row.since, comment, *scalar_form(row, "double", row.symbol)),
            Entry(later, comment, *scalar_form(row, "float", f"{row.symbol}_f32")),
            Entry(later, comment, *array_form(row, "double", f"{row.symbol}_array")),
            Entry(later, comment, *array_form(row, "float", f"{row.symbol}_array_f32")),
        ]
    for since, comment, declarations in ROWS.ROUTINES:
        entries += [Entry(since, comment, declaration) for declaration in declarations]
    return sorted(entries, key=lambda entry: entry.since)


def commented(entries: list[Entry]) -> Iterator[tuple[str, Entry]]:
    """Each entry with its comment, which is empty if it would repeat the previous entry's."""
    for before, entry in zip([None, *entries], entries, strict=False):
        is_new = before is None or before[:2] != entry[:2]
        yield f"Version {entry.since}. {entry.comment}" * is_new, entry


def cython_line(line: str, indent: str = "") -> str:
    """Indent a line. If it is then too long, move its arguments or items to lines of their own."""
    if len(indent + line) < 100:
        return indent + line
    head, inside, tail = re.findall(r"(.*?(?:\((?!\*)|= \[))(.*)([)\]].*)", line)[0]
    deeper = indent + " " * 4
    return f"{indent}{head}\n{wrapped(inside, deeper, deeper)}\n{indent}{tail}"


def signature(declaration: str) -> str:
    return cython_line(f"cdef {declaration} noexcept nogil")


def in_c(declaration: str) -> str:
    return re.sub(r"(\w)\* ", r"\1 *", declaration).replace("Plan", "gevcore_plan") + ";"


def public_files(entries: list[Entry]) -> Iterator[tuple[str, str]]:
    cython, table, library = [], [], []
    for comment, entry in commented(entries):
        if comment:
            cython += ["", wrapped(comment, "# ", "# ")]
            table += ["", wrapped(f"{comment} */", "    /* ", " " * 7)]
            library += ["", wrapped(f"{comment} */", "/* ", " " * 3)]
        cython.append(signature(entry.declaration))
        table.append(wrapped(in_c(entry.renamed("(*{})")), " " * 4, " " * 8))
        exported = in_c(entry.renamed("gevcore_{}")).replace("Py_ssize_t", "ptrdiff_t")
        library.append(wrapped(exported, "GEVCORE_EXPORT ", " " * 4))
    for path, members, constant in (
        ("capi.pxd", cython, "    {} = {}  # {}"),
        ("include/gevcore.h", table, "    GEVCORE_{} = {}, /* {} */"),
        ("include/libgevcore.h", library, "    GEVCORE_{} = {}, /* {} */"),
    ):
        template = Template((HERE / "bindings" / f"{Path(path).name}.in").read_text())
        yield (
            f"gevcore/{path}",
            template.substitute(
                notice=NOTICE,
                version=entries[-1].since,
                constants="\n".join(constant.format(*row) for row in CONSTANTS),
                members="\n".join(members),
            ),
        )


def constants() -> Iterator[str]:
    yield 'cdef extern from "libgevcore.h":\n    ctypedef struct gevcore_plan\n    enum:'
    yield from (f'        {name} "GEVCORE_{name}"' for name, *_ in CONSTANTS)


def exports(entries: list[Entry]) -> Iterator[str]:
    for entry in entries:
        if entry.body:
            yield f"\n{signature('public ' + entry.renamed('gevcore_{}'))}:"
            yield from (cython_line(line, " " * 4) for line in entry.body)
            yield ""


def capi(entries: list[Entry]) -> Iterator[str]:
    """The table of gevcore.h, and for Cython's `cimport` a function that calls each member."""
    yield "cdef struct Table:\n    int version"
    for entry in entries:
        yield cython_line(f"{entry.renamed('(*{})')} noexcept nogil", " " * 4)
    yield f"\ncdef Table table\ntable.version = {entries[-1].since}"
    yield cython_line(f"_NAMES = {[entry.name for entry in entries]}".replace("'", '"'))
    for entry in entries:
        arguments = ", ".join(re.findall(r"(\w+)[,)]", entry.declaration))
        result = "" if entry.declaration.startswith("void ") else "return "
        yield f"\n\n{signature(entry.declaration)}:"
        yield cython_line(f"{result}table.{entry.name}({arguments})", " " * 4)


def enums() -> Iterator[str]:
    yield "cdef enum Function:"
    yield from (f"    {row.symbol.upper()}_ROW" for row in KERNELS)
    yield "    FUNCTION_COUNT\n\ncdef enum Kind:"
    yield from (f"    {row.name.upper()}_LOSS" for row in ROWS.LOSSES)
    most = max(len(row.arguments + row.outputs) for row in KERNELS)
    yield f"    KIND_COUNT\n\ncdef enum:\n    MOST_OPERANDS = {most}"


def block_functions(single: bool) -> Iterator[str]:
    """Wrap each kernel as a BlockFunction (see kernel_table.pxd), and register the wrapper.

    With `single`, this writes those of a float32 module, which has only some of the kernels.
    """
    for row in KERNELS:
        if row.single or not single:
            operands, number = row.arguments + row.outputs, f"{row.symbol.upper()}_ROW"
            call = row.kernel or f"{row.symbol}({', '.join(operands)}, n)"
            yield f"\ncdef void {row.symbol}_rows(void** rows, Py_ssize_t n) noexcept nogil:"
            for k, operand in enumerate(operands):
                if re.search(rf"\b{operand}\b", call):
                    yield f"    cdef number* {operand} = <number*>rows[{k}]"
            yield cython_line(re.sub(r"\bROW\b", number, call), " " * 4)
            yield ""
    yield "\ncdef void describe_functions(Kernels* kernels) noexcept nogil:"
    yield "    cdef BlockFunction* table = kernels.functions"
    for row in KERNELS:
        if row.single or not single:
            yield f"    table[<int>{row.symbol.upper()}_ROW] = {row.symbol}_rows"


def losses() -> Iterator[str]:
    def switch(head: str, subject: str, statement: str) -> Iterator[str]:
        yield "\n\n" + cython_line(f"cdef {head} noexcept nogil:")
        for row in ROWS.LOSSES:
            kind = f"{row.name.upper()}_LOSS"
            yield f"    if {subject} == {kind}:\n        {statement.format(row=row, kind=kind)}"

    yield from (f'include "losses/{row.name}.pxi"' for row in ROWS.LOSSES)
    yield from switch(
        "inline bint takes_shape(Kind kind, double xi)", "kind", "return {row.shapes}"
    )
    yield from switch("inline bint is_centred(Kind kind)", "kind", "return {row.centred}")
    yield from switch(
        "inline void formula(Kind kind, const number* c, real theta, const Link* link, "
        "const Sink* sink)",
        "kind",
        "{row.name}_formula(c, theta, link, sink)",
    )
    yield from switch(
        "void loss_block(const LossPlan* plan, const number* theta, const number* y, "
        "const SoftLabels* soft, number** outs, Py_ssize_t n)",
        "plan.kind",
        "block_of({kind}, plan, theta, y, soft, outs, n)",
    )


def ufunc_table() -> Iterator[str]:
    yield "# By symbol: each function's name and number, and how many inputs and outputs it has."
    yield "FUNCTIONS = {"
    for row in KERNELS:
        counts = f"{len(row.arguments)}, {len(row.outputs)}"
        entry = f'"{row.symbol}": (b"{row.name}", kt.{row.symbol.upper()}_ROW, {counts}),'
        yield cython_line(entry, " " * 4)
    yield "}"


def ufunc_module(module: str) -> Iterator[str]:
    """The lines of a module's _ufuncs.py. Each name is assigned, so type checkers can see it."""
    names = [row.name for row in ROWS.FUNCTIONS if row.module == module]
    yield "from gevcore._dispatch import ufunc\n\n__all__ = ["
    yield from (f'    "{name}",' for name in sorted(names))
    yield "]\n"
    yield from (f'{name} = ufunc("{module}", "{name}")' for name in names)


def refuse_clashes(entries: list[Entry]) -> None:
    """Stop if two functions, generated or written by hand, would have the same name in C."""
    names = [entry.name for entry in entries] + [row.symbol for row in ROWS.PRIVATE]
    if repeated := [name for name, count in Counter(names).items() if count > 1]:
        raise SystemExit(f"the catalogue gives these C names twice: {', '.join(repeated)}")


def files() -> Iterator[tuple[str, str]]:
    entries = c_table()
    refuse_clashes(entries)
    modules = {row.module for row in ROWS.FUNCTIONS}
    yield from public_files(entries)
    for path, lines in {
        "src_cython/generated/enums.pxi": enums(),
        "src_cython/generated/functions64.pxi": block_functions(single=False),
        "src_cython/generated/functions32.pxi": block_functions(single=True),
        "src_cython/generated/losses.pxi": losses(),
        "src_cython/generated/ufuncs.pxi": ufunc_table(),
        "src_cython/generated/constants.pxi": constants(),
        "src_cython/generated/exports.pxi": exports(entries),
        "src_cython/generated/capi.pxi": capi(entries),
        **{f"gevcore/{module}/_ufuncs.py": ufunc_module(module) for module in modules},
    }.items():
        yield path, "\n".join([f"# {NOTICE}\n", *lines]).rstrip() + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("root", nargs="?", type=Path, default=HERE.parent)
    root = parser.parse_args().root
    for name, text in files():
        path = root / name
        # Leave an unchanged file alone, so that the next build does not compile it again.
        if not path.exists() or path.read_text() != text:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text)


if __name__ == "__main__":
    main()
