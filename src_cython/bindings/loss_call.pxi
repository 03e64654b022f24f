# Reads the Python arguments of one call of a loss into the structs that the core takes.
#
# An argument is readable if it is a number, or an aligned array in native byte order whose elements
# are evenly spaced in memory. Each function here only says whether it could read its argument.

from cpython.float cimport PyFloat_AS_DOUBLE, PyFloat_AsDouble
from cpython.long cimport PyLong_AsLongLongAndOverflow

cimport kernel_table as kt
from kernel_table cimport Batch, Storage

cdef extern from "numpy/arrayobject.h":
    object PyArray_Scalar(void* data, cnp.dtype dtype, void* base)

# The types of NumPy's scalars.
cdef object float64 = np.float64, float32 = np.float32, float16 = np.float16, boolean = np.bool_
cdef frozenset INTEGERS = frozenset([np.dtype(code).type for code in np.typecodes["AllInteger"]])

cdef enum:
    UNREADABLE = -1
    # The operands' numbers. The three outputs follow.
    SCORES = 0
    LABELS = 1
    WEIGHTS = 2
    OUTPUTS = 3

cdef struct Call:
    Batch batch
    ct.Layout layout
    # The scores' shape, and whether the elements are counted in Fortran's order, not C's.
    int ndim
    cnp.npy_intp* shape
    bint fortran
    char* data[<int>ct.LOSS_OPERANDS]  # NULL for an operand that is absent
    int staged  # has bit k set if the kernels cannot use operand k in place
    double[3] numbers  # holds the inputs that came as numbers


cdef inline bint is_float(int storage) noexcept:
    return storage == kt.FLOAT64 or storage == kt.FLOAT32


cdef inline int storage_of(cnp.ndarray array) noexcept:
    cdef int number = cnp.PyArray_TYPE(array), size = cnp.PyArray_ITEMSIZE(array)
    if number == cnp.NPY_DOUBLE:
        return kt.FLOAT64
    if number == cnp.NPY_FLOAT:
        return kt.FLOAT32
    if number == cnp.NPY_BOOL:
        return kt.BOOL
    # Integers can only be labels. 0 and 1 have the same bits whether or not the type is signed, and
    # any other value is refused, so only the size matters.
    if cnp.PyTypeNum_ISINTEGER(number) and size != 2:
        return kt.UINT8 if size == 1 else kt.INT32 if size == 4 else kt.INT64
    return UNREADABLE


cdef bint find_step(const Call* call, cnp.ndarray array, Py_ssize_t* step) noexcept:
    # Finds the bytes from each element to the next. Returns false if they differ.
    cdef Py_ssize_t count = 1
    cdef int j, axis
    for j in range(call.ndim):
        axis = j if call.fortran else call.ndim - 1 - j
        if call.shape[axis] > 1:
            if count == 1:
                step[0] = cnp.PyArray_STRIDE(array, axis)
            elif cnp.PyArray_STRIDE(array, axis) != step[0] * count:
                return False
            count *= call.shape[axis]
    return step[0] & (cnp.PyArray_ITEMSIZE(array) - 1) == 0


cdef int read_array(Call* call, int k, cnp.ndarray array) noexcept:
    # Returns the array's Storage.
    cdef int axis
    cdef int order = cnp.NPY_ARRAY_F_CONTIGUOUS if call.fortran else cnp.NPY_ARRAY_C_CONTIGUOUS
    if not cnp.PyArray_ISBEHAVED_RO(array) or cnp.PyArray_NDIM(array) != call.ndim:
        return UNREADABLE
    for axis in range(call.ndim):
        if cnp.PyArray_DIM(array, axis) != call.shape[axis]:
            return UNREADABLE
    call.data[k] = cnp.PyArray_BYTES(array)
    call.layout.steps[k] = call.layout.sizes[k] = cnp.PyArray_ITEMSIZE(array)
    if not cnp.PyArray_CHKFLAGS(array, order):
        call.staged |= 1 << k
        if not find_step(call, array, &call.layout.steps[k]):
            return UNREADABLE
    return storage_of(array)


cdef int read_number(Call* call, int k, object value) noexcept:
    # Returns the Storage in which the number is kept. Every conversion here is exact, so none
    # depends on the caller's floating-point mode.
    cdef double* place = &call.numbers[k]
    cdef long long whole
    cdef int overflow
    cdef object kind = type(value)
    call.data[k] = <char*>place
    call.layout.steps[k] = call.layout.sizes[k] = 8
    if kind is float or kind is float64:
        place[0] = PyFloat_AS_DOUBLE(value)
        return kt.FLOAT64
    if kind is float32 or kind is float16:
        call.layout.steps[k] = call.layout.sizes[k] = 4
        if kind is float32:
            cnp.PyArray_ScalarAsCtype(value, place)
        else:
            (<float*>place)[0] = <float>PyFloat_AsDouble(value)
        return kt.FLOAT32
    if kind is boolean:
        place[0] = <bint>value
        return kt.FLOAT64
    if kind is int or kind is bool or kind in INTEGERS:
        whole = PyLong_AsLongLongAndOverflow(value, &overflow)
        place[0] = <double>whole
        if not overflow and -(1LL << 53) <= whole <= 1LL << 53:
            return kt.FLOAT64
    return UNREADABLE


cdef inline int read_input(Call* call, int k, object value) noexcept:
    if cnp.PyArray_CheckExact(value):
        return read_array(call, k, <cnp.ndarray>value)
    return read_number(call, k, value) if call.ndim == 0 else UNREADABLE


cdef bint read_inputs(Call* call, object theta, object y, object weights) noexcept:
    cdef Batch* batch = &call.batch
    cdef int k
    call.ndim, call.fortran, call.staged, batch.size = 0, False, 0, 1
    if cnp.PyArray_CheckExact(theta):
        call.ndim = cnp.PyArray_NDIM(<cnp.ndarray>theta)
        call.shape = cnp.PyArray_DIMS(<cnp.ndarray>theta)
        call.fortran = cnp.PyArray_ISFORTRAN(<cnp.ndarray>theta)
        for k in range(call.ndim):
            batch.size *= call.shape[k]
    for k in range(<int>ct.LOSS_OPERANDS):
        call.data[k] = NULL
    cdef int scores = read_input(call, SCORES, theta), labels = read_input(call, LABELS, y)
    cdef int factors = kt.FLOAT64 if weights is None else read_input(call, WEIGHTS, weights)
    if not is_float(scores) or labels == UNREADABLE or not is_float(factors):
        return False
    batch.scores, batch.score_type = call.data[<int>SCORES], <Storage>scores
    batch.labels, batch.label_type = call.data[<int>LABELS], <Storage>labels
    batch.weights, batch.weight_type = call.data[<int>WEIGHTS], <Storage>factors
    batch.outputs[0] = batch.outputs[1] = batch.outputs[2] = NULL
    batch.may_be_soft, call.layout.disposable = True, False
    return True


cdef inline char* lowest_byte(const Call* call, int k) noexcept:
    return call.data[k] + min(call.layout.steps[k], 0) * (call.batch.size - 1)


cdef inline char* past_highest_byte(const Call* call, int k) noexcept:
    cdef char* last = call.data[k] + max(call.layout.steps[k], 0) * (call.batch.size - 1)
    return last + call.layout.sizes[k]


cdef bint may_overlap(const Call* call, int j, int k) noexcept:
    # Two operands share no byte if one lies beyond the other, or if they are different columns of
    # one table.
    cdef Py_ssize_t gap, step = abs(call.layout.steps[j])
    if (
        call.batch.size == 0
        or lowest_byte(call, j) >= past_highest_byte(call, k)
        or lowest_byte(call, k) >= past_highest_byte(call, j)
    ):
        return False
    if step == 0 or step != abs(call.layout.steps[k]):
        return True
    gap = ((call.data[k] - call.data[j]) % step + step) % step
    return not call.layout.sizes[j] <= gap <= step - call.layout.sizes[k]


cdef inline bint same_elements(const Call* call, int j, int k) noexcept:
    return (
        call.data[j] == call.data[k]
        and call.layout.steps[j] == call.layout.steps[k]
        and call.layout.sizes[j] == call.layout.sizes[k]
    )


cdef bint read_output(Call* call, int output, object out) noexcept:
    # An output has the scores' type, or is float32. It may be the same array as an input, but may
    # not overlap an operand otherwise. Read the outputs in order.
    cdef int j, k = OUTPUTS + output
    if not (cnp.PyArray_CheckExact(out) and cnp.PyArray_ISWRITEABLE(<cnp.ndarray>out)):
        return False
    cdef int storage = read_array(call, k, <cnp.ndarray>out)
    if storage != <int>call.batch.score_type:
        call.staged |= 1 << k
        if storage != kt.FLOAT32:
            return False
    if call.layout.steps[k] == 0:
        return False
    for j in range(k):
        if call.data[j] != NULL and may_overlap(call, j, k):
            if j >= OUTPUTS or not same_elements(call, j, k):
                return False
    call.batch.outputs[output] = call.data[k]
    return True


cdef inline cnp.ndarray new_output(Call* call, int output):
    cdef int number = cnp.NPY_FLOAT if call.batch.score_type == kt.FLOAT32 else cnp.NPY_DOUBLE
    cdef cnp.ndarray out = cnp.PyArray_EMPTY(call.ndim, call.shape, number, call.fortran)
    call.batch.outputs[output] = cnp.PyArray_BYTES(out)
    call.layout.steps[OUTPUTS + output] = cnp.PyArray_ITEMSIZE(out)
    return out


cdef inline object new_number(const Call* call, void* value):
    cdef int number = cnp.NPY_FLOAT if call.batch.score_type == kt.FLOAT32 else cnp.NPY_DOUBLE
    return PyArray_Scalar(value, cnp.PyArray_DescrFromType(number), NULL)


cdef void* make_scratch(Call* call, Py_ssize_t length) except NULL:
    # Gives each staged operand a row of up to `length` elements, aligned to a cache line. The
    # caller frees the result with PyMem_RawFree.
    cdef int k, rows = 0
    call.layout.length = min(length, call.batch.size)
    cdef size_t row_size = (8 * call.layout.length + 63) & ~63
    for k in range(<int>ct.LOSS_OPERANDS):
        rows += call.staged >> k & 1
    cdef void* memory = PyMem_RawMalloc(rows * row_size + 64)
    if memory == NULL:
        raise MemoryError
    cdef char* row = <char*>((<size_t>memory + 63) & ~<size_t>63)
    for k in range(<int>ct.LOSS_OPERANDS):
        call.layout.rows[k] = NULL
        if call.staged >> k & 1:
            call.layout.rows[k] = row
            row += row_size
    return memory
