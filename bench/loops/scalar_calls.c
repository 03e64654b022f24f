/* Times libgevcore's scalar functions from a program with no Python, for bench/callers.py. Each
   line of output is a call, and its least time in nanoseconds over several rounds. */
#include <libgevcore.h>
#include <math.h>
#include <stdio.h>
#include <time.h>

enum { COUNT = 4096, ROUNDS = 200 };

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * 1e9 + time.tv_nsec;
}

/* The argument u is uniform on (0, 1), in an order that the branch predictor cannot follow. */
#define TIME(call) \
    do { \
        double least = 1e300; \
        for (int round = 0; round < ROUNDS; round++) { \
            double start = now(); \
            for (int k = 0; k < COUNT; k++) { \
                double u = ((state = state * 6364136223846793005u + 1) >> 11) * 0x1p-53; \
                sink = call; \
            } \
            double time = (now() - start) / COUNT; \
            if (time < least) least = time; \
        } \
        printf("%s;%.0f\n", #call, least); \
    } while (0)

/* The textbook log density over the C library, as a peer. It checks nothing. */
static double libm_logpdf(double theta, double xi) {
    double u = log1p(xi * theta) / xi;
    return -(1 + xi) * u - exp(-u);
}

int main(void) {
    unsigned long long state = 1;
    volatile double sink;
    gevcore_plan *plan = gevcore_plan_new(GEVCORE_FENCHEL_YOUNG, 0.25);
    TIME(gevcore_gamma_upper(-0.25, 5 * u));
    TIME(gevcore_gamma_q(2.5, 8 * u));
    TIME(gevcore_gamma_p_inverse(2.5, u));
    TIME(gevcore_ei(10 * u));
    TIME(gevcore_cdf(6 * u - 2, 0.25));
    TIME(gevcore_logpdf(6 * u - 2, 0.25));
    TIME(libm_logpdf(6 * u - 2, 0.25));
    TIME(gevcore_loss(plan, 6 * u - 2, u > 0.9));
    gevcore_plan_free(plan);
    return 0;
}
