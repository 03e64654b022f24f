# A shortcut for the commonest calls of a ufunc on a few elements.
#
# NumPy takes about 2,500 instructions to prepare a call, and as many again to turn a Python number
# into an array. That is the cost of several elements. So each ufunc's `vectorcall` member, through
# which Python calls it, points to `call_ufunc` below. It serves a call itself only if
#
# - each input is a number or a short C-contiguous array, and the arrays have one shape;
# - all of them are float64, or all float32, apart from Python's own numbers;
# - there is one output, which is new or is such an array; and
# - there is no keyword but `out`.
#
# Such a call involves no override, broadcast, cast or warning. Every other call goes to NumPy.

from cpython.float cimport PyFloat_AS_DOUBLE
from cpython.long cimport PyLong_AsLongLongAndOverflow
from libc.float cimport FLT_MAX, FLT_MIN
from libc.math cimport fabs
from libc.string cimport memcpy

import numpy as np

ctypedef object (*Vectorcall)(object ufunc, PyObject** args, size_t count, PyObject* keywords)

cdef extern from "numpy/ufuncobject.h":
    ctypedef struct PyUFuncObject:
        void** data
        void* vectorcall
    ctypedef struct UfuncType "PyTypeObject":
        Py_ssize_t tp_vectorcall_offset
    UfuncType* type_of "Py_TYPE"(object value)
    Py_ssize_t PyVectorcall_NARGS(size_t count)
    object PyArray_Scalar(void* data, cnp.dtype dtype, void* base)

cdef enum:
    # For more elements than this, NumPy releases the GIL.
    LONGEST_SHORT_CALL = 500
    # The type of a call that has had only Python's numbers so far. They take the others' type.
    UNDECIDED = -1

cdef object float64 = np.float64, float32 = np.float32

cdef struct ShortCall:
    int type_number
    PyObject* first_array  # or NULL
    Py_ssize_t size
    char* data[kt.MOST_OPERANDS]
    Py_ssize_t[kt.MOST_OPERANDS] steps
    double[kt.MOST_OPERANDS] numbers  # holds the operands that are not arrays


cdef inline bint agrees(ShortCall* call, int type_number) noexcept:
    if call.type_number == UNDECIDED:
        call.type_number = type_number
    return call.type_number == type_number


cdef bint read_array(ShortCall* call, int k, cnp.ndarray array) noexcept:
    cdef int number = cnp.PyArray_TYPE(array)
    if not (
        (number == cnp.NPY_DOUBLE or number == cnp.NPY_FLOAT) and agrees(call, number)
        and cnp.PyArray_ISCARRAY_RO(array) and cnp.PyArray_NDIM(array) > 0
    ):
        return False
    call.data[k], call.steps[k] = cnp.PyArray_BYTES(array), cnp.PyArray_ITEMSIZE(array)
    if call.first_array != NULL:
        return cnp.PyArray_SAMESHAPE(array, <cnp.ndarray>call.first_array)
    call.first_array, call.size = <PyObject*>array, cnp.PyArray_SIZE(array)
    return 0 < call.size <= LONGEST_SHORT_CALL


cdef bint read_input(ShortCall* call, int k, object value) noexcept:
    cdef long long whole
    cdef int overflow
    cdef object kind = type(value)
    if cnp.PyArray_CheckExact(value):
        return read_array(call, k, <cnp.ndarray>value)
    call.data[k], call.steps[k] = <char*>&call.numbers[k], 0
    if kind is float or kind is float64:
        call.numbers[k] = PyFloat_AS_DOUBLE(value)
        return kind is float or agrees(call, cnp.NPY_DOUBLE)
    if kind is float32:
        cnp.PyArray_ScalarAsCtype(value, call.data[k])
        return agrees(call, cnp.NPY_FLOAT)
    if kind is int:
        whole = PyLong_AsLongLongAndOverflow(value, &overflow)
        call.numbers[k] = <double>whole
        return not overflow and -(1 << 24) <= whole <= 1 << 24
    return False


cdef inline bint narrow_number(ShortCall* call, int k) noexcept:
    # Rounds a Python number to float32. NumPy may warn of one that is out of that range.
    cdef double number = call.numbers[k]
    if number != 0 and not FLT_MIN <= fabs(number) <= FLT_MAX:
        return False
    cdef float rounded = <float>number
    memcpy(call.data[k], &rounded, sizeof(float))
    return True


cdef bint read_output(ShortCall* call, int k, object out) noexcept:
    # It may be the same array as an input. NumPy makes a copy for any other overlap.
    cdef int j
    if not (
        cnp.PyArray_CheckExact(out) and call.first_array != NULL
        and cnp.PyArray_ISWRITEABLE(<cnp.ndarray>out) and read_array(call, k, <cnp.ndarray>out)
    ):
        return False
    for j in range(k):
        if call.steps[j] != 0 and 0 < abs(call.data[j] - call.data[k]) < call.size * call.steps[k]:
            return False
    return True


cdef object short_call(const Registration* entry, PyObject** args, bint has_out):
    # Returns None if the shortcut cannot serve these arguments.
    cdef ShortCall call
    cdef Operands operands = entry.operands
    cdef int k, last = operands.inputs
    call.type_number, call.first_array, call.size = UNDECIDED, NULL, 1
    for k in range(last):
        if not read_input(&call, k, <object>args[k]):
            return None
    cdef bint single = not agrees(&call, cnp.NPY_DOUBLE)
    for k in range(last if single else 0):
        if call.steps[k] == 0 and type(<object>args[k]) is not float32:
            if not narrow_number(&call, k):
                return None
    out = None
    if has_out:
        out = <object>args[last]
        if not read_output(&call, last, out):
            return None
    elif call.first_array == NULL:
        call.data[last], call.steps[last] = <char*>&call.numbers[last], 0
    else:
        out = cnp.PyArray_EMPTY(
            cnp.PyArray_NDIM(<cnp.ndarray>call.first_array),
            cnp.PyArray_DIMS(<cnp.ndarray>call.first_array), call.type_number, False,
        )
        call.data[last], call.steps[last] = cnp.PyArray_BYTES(<cnp.ndarray>out), 4 if single else 8
    operands.size, operands.data, operands.steps = call.size, call.data, call.steps
    entry.build.core.apply(entry.build, single, False, &operands)
    if out is None:
        return PyArray_Scalar(call.data[last], cnp.PyArray_DescrFromType(call.type_number), NULL)
    return out


cdef object call_ufunc(object ufunc, PyObject** args, size_t count, PyObject* keywords):
    # The values of the keywords follow the positional arguments.
    cdef const Registration* entry = <Registration*>(<PyUFuncObject*>ufunc).data[0]
    cdef Py_ssize_t extra = PyVectorcall_NARGS(count) - entry.operands.inputs
    result = None
    if keywords == NULL:
        if extra == 0 or extra == 1:
            result = short_call(entry, args, extra == 1)
    elif extra == 0 and len(<tuple>keywords) == 1 and (<tuple>keywords)[0] == "out":
        result = short_call(entry, args, True)
    if result is None:
        return (<Vectorcall>entry.numpys_call)(ufunc, args, count, keywords)
    return result


cdef void add_shortcut(object ufunc, Registration* entry) noexcept:
    # The type says where Python looks for the member. If a later NumPy keeps it elsewhere than its
    # header did, the ufunc is left as it is.
    cdef void** member = <void**>&(<PyUFuncObject*>ufunc).vectorcall
    if <char*>member - <char*><PyObject*>ufunc != type_of(ufunc).tp_vectorcall_offset:
        return
    entry.numpys_call = member[0]
    if member[0] != NULL and entry.operands.count == entry.operands.inputs + 1:
        member[0] = <void*>call_ufunc
