# What the kernels of derivatives share. Each has the arguments (row, extent, rows, n). `row` is the
# function to differentiate, and `extent` says how far. `rows` points to the function's arguments
# and then to the outputs, as for any BlockFunction.

cdef enum Extent:
    # The outputs start with the value. For a function of (a, x), the others are:
    AT_FIXED_ORDER  # d_x
    UP_TO_FIRST  # d_a, d_x
    UP_TO_SECOND  # d_a, d_x, d_a_a, d_a_x, d_x_x
