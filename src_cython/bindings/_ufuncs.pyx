"""Makes a NumPy ufunc from each function of the catalogue, using one build's kernels."""

cimport numpy as cnp
from cpython.mem cimport PyMem_Malloc
from cpython.object cimport PyObject
from cpython.pycapsule cimport PyCapsule_GetPointer, PyCapsule_New
from cpython.ref cimport Py_INCREF, Py_XDECREF, Py_XINCREF

cimport kernel_table as kt
from core_table cimport Build, Operands

cdef extern from "numpy/ufuncobject.h":
    ctypedef struct DTypeMeta "PyArray_DTypeMeta":
        int type_num
    DTypeMeta PyArray_FloatDType, PyArray_DoubleDType
    DTypeMeta* PyArray_PromoteDTypeSequence(cnp.npy_intp count, DTypeMeta** dtypes) except NULL
    int PyUFunc_AddPromoter(object ufunc, object dtypes, object promoter) except -1

cnp.import_array()
cnp.import_umath()

include "generated/ufuncs.pxi"


cdef struct Registration:
    # NumPy keeps pointers into this struct, so it is never freed.
    const Build* build
    Operands operands
    cnp.PyUFuncGenericFunction[2] loops
    void* data[2]
    char[2 * kt.MOST_OPERANDS] types
    void* numpys_call  # the ufunc's own `vectorcall`

include "bindings/short_call.pxi"


cdef inline void strided_loop(
    bint single, char** args, Py_ssize_t size, const Py_ssize_t* steps, const Registration* entry
) noexcept nogil:
    cdef Operands operands = entry.operands
    cdef int out = operands.inputs
    # In ufunc.reduce and ufunc.accumulate, each output is the next element's first argument, so the
    # elements must be computed one at a time.
    cdef bint feeds_back = args[0] + steps[0] == args[out] and steps[0] == steps[out]
    operands.size, operands.data, operands.steps = size, args, steps
    entry.build.core.apply(entry.build, single, feeds_back, &operands)


cdef void float32_loop(
    char** args, const Py_ssize_t* sizes, const Py_ssize_t* steps, void* entry
) noexcept nogil:
    strided_loop(True, args, sizes[0], steps, <Registration*>entry)


cdef void float64_loop(
    char** args, const Py_ssize_t* sizes, const Py_ssize_t* steps, void* entry
) noexcept nogil:
    strided_loop(False, args, sizes[0], steps, <Registration*>entry)


cdef int promote(
    PyObject* ufunc, DTypeMeta** given, DTypeMeta** fixed, DTypeMeta** chosen
) except -1:
    # Chooses the loop by NumPy's usual promotion, except that small integers give float64. NumPy
    # would take the first loop that can hold them, which is float32.
    cdef int k, inputs = (<object>ufunc).nin
    cdef DTypeMeta* common = fixed[inputs]
    if common == NULL:
        # In a reduction, NumPy passes NULL as the first operand's type, so skip it.
        k = given[0] == NULL
        common = PyArray_PromoteDTypeSequence(inputs - k, given + k)
        # DType classes are never freed, so the new reference need not be held.
        Py_XDECREF(<PyObject*>common)
        if common.type_num == cnp.NPY_FLOAT16 or common.type_num == cnp.NPY_FLOAT:
            common = &PyArray_FloatDType
        elif common.type_num != cnp.NPY_LONGDOUBLE:
            common = &PyArray_DoubleDType
    for k in range((<object>ufunc).nargs):
        chosen[k] = fixed[k] if fixed[k] != NULL else common
        Py_XINCREF(<PyObject*>chosen[k])
    return 0


def make_ufunc(table, bytes symbol, bytes doc):
    """The ufunc of one build for the row of the catalogue that has this symbol."""
    cdef int k, inputs, outputs
    cdef kt.Function function
    cdef bytes name
    name, function, inputs, outputs = FUNCTIONS[symbol.decode()]
    cdef int count = min(inputs + outputs, <int>kt.MOST_OPERANDS)
    cdef Registration* entry = <Registration*>PyMem_Malloc(sizeof(Registration))
    if entry == NULL:
        raise MemoryError
    entry.build = <Build*>PyCapsule_GetPointer(table, "gevcore.build")
    entry.operands.function, entry.operands.inputs, entry.operands.count = function, inputs, count
    entry.loops[0] = <cnp.PyUFuncGenericFunction>float32_loop
    entry.loops[1] = <cnp.PyUFuncGenericFunction>float64_loop
    entry.data[0] = entry.data[1] = entry
    for k in range(count):
        entry.types[k] = cnp.NPY_FLOAT
        entry.types[count + k] = cnp.NPY_DOUBLE
    Py_INCREF(name)
    Py_INCREF(doc)
    ufunc = cnp.PyUFunc_FromFuncAndData(
        entry.loops, entry.data, entry.types, 2, inputs, outputs, cnp.PyUFunc_None, name, doc, 0
    )
    PyUFunc_AddPromoter(
        ufunc, (None,) * count, PyCapsule_New(<void*>promote, "numpy._ufunc_promoter", NULL)
    )
    add_shortcut(ufunc, entry)
    return ufunc
