# Shares a long call among the threads of XLA's own pool. Each thread takes the next task until none
# is left. No thread waits for another: the one that ends the last task completes a future, on which
# XLA waits. A result does not depend on which task computes it.

from libc.stdlib cimport free


cdef struct Job:
    Call call
    const XlaApi* api
    XlaHandle future
    int64_t task_size
    # The counters, which only fetch_add may touch.
    int64_t taken  # elements that some thread has begun
    int64_t done  # elements that are finished
    int64_t holders  # threads that may yet read this job; the last of them frees it


cdef bint failed(const XlaApi* api, void* error) noexcept nogil:
    cdef XlaHandle handle = XlaHandle(sizeof(XlaHandle), NULL, error)
    if error != NULL:
        api.drop_error(&handle)
    return error != NULL


cdef void work(void* shared) noexcept nogil:
    cdef Job* job = <Job*>shared
    cdef int64_t n, start = fetch_add(&job.taken, job.task_size)
    while start < job.call.size:
        n = min(job.call.size - start, job.task_size)
        run(&job.call, start, start + n)
        if fetch_add(&job.done, n) + n == job.call.size:
            failed(job.api, job.api.complete_future(&job.future))
        start = fetch_add(&job.taken, job.task_size)
    if fetch_add(&job.holders, -1) == 1:
        free(job)


cdef bint run_on_threads(const Call* call, XlaFrame* frame, int64_t task_size) noexcept nogil:
    # Returns false, with nothing done, if the call is short or there are no threads to be had.
    cdef const XlaApi* api = frame.api
    cdef int64_t threads = 0, tasks = call.size // task_size
    cdef XlaThreadCount ask = XlaThreadCount(sizeof(XlaThreadCount), NULL, frame.context, &threads)
    if tasks < 2 or api.version.major != 0 or api.version.minor < 2:
        return False
    if failed(api, api.count_threads(&ask)) or threads < 2:
        return False
    cdef Job* job = <Job*>malloc(sizeof(Job))
    if job == NULL:
        return False
    threads = min(threads, tasks)
    job[0] = Job(call[0], api, XlaHandle(sizeof(XlaHandle), NULL, NULL), task_size, 0, 0, threads)
    if failed(api, api.new_future(&job.future)):
        free(job)
        return False
    frame.future = job.future.handle
    cdef XlaTask task = XlaTask(sizeof(XlaTask), NULL, frame.context, work, job)
    for _ in range(threads - 1):
        if failed(api, api.schedule(&task)):
            work(job)
    work(job)
    return True
