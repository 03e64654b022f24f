# Fills the core's tables and chooses a build, once, as the library loads.

cdef extern from "core/cpu.h" nogil:
    int x86_level()

# build_core.py writes this header, which lists the builds that were compiled, fastest first.
cdef extern from "recipes.h" nogil:
    ctypedef struct Recipe:
        const char* name
        int level  # the x86-64 microarchitecture level that the build needs, or 0
        # The `describe` functions of its modules, in the order of the members of Build.
        void (*describe[4])(void* table) noexcept nogil
    const Recipe* RECIPES
    enum: RECIPE_COUNT

# Cython keeps a string literal among its Python constants, so this one is given as a C expression.
cdef extern from * nogil:
    const char* ISA_VARIABLE '"GEVCORE_ISA"'

cdef Core core
cdef kt.Kernels[<int>MOST_BUILDS][4] modules
# The build that the exported functions use.
cdef const Build* chosen


cdef void add_build(const Recipe* recipe) noexcept nogil:
    cdef Build* build = &core.builds[core.build_count]
    cdef kt.Kernels* tables = modules[core.build_count]
    cdef int k
    for k in range(2):
        recipe.describe[k](&tables[k])
        recipe.describe[2 + k](&tables[2 + k])
        build.vector[k], build.scalar[k] = &tables[k], &tables[2 + k]
    build.name, build.core = recipe.name, &core
    core.build_count += 1


cdef void start "start_library"() noexcept nogil:
    # A C function cannot refuse to load, so a GEVCORE_ISA that names no build here is ignored.
    global chosen
    cdef const char* wanted = getenv(ISA_VARIABLE)
    cdef int k
    for k in range(RECIPE_COUNT):
        if RECIPES[k].level <= x86_level():
            add_build(&RECIPES[k])
    for k in range(core.build_count):
        if k == 0 or (wanted != NULL and strcmp(wanted, core.builds[k].name) == 0):
            chosen = &core.builds[k]
    core.apply = apply
    core.make_plan = make_plan
    core.run_loss = run_loss
    core.run_strided = run_strided
    core.evaluate_rounded = evaluate_rounded
    core.scale_for = scale_for
    core.mean_of = mean_of
    core.evaluate_columns = evaluate_columns
    core.fit_batch = fit_batch
    core.level_slope = level_slope
