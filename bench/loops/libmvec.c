/* Plain loops that gcc turns into calls of glibc's vector exp and log1p, under -O3 -ffast-math.
 * They are peers for the benchmarks. They check nothing, and need finite inputs.
 * The compiler's command defines `real` as double or float. */

#include <stddef.h>
#include <tgmath.h>

/* The loss and the gradient share one exponential. */
void logistic_loss_gradient(size_t n, const real *restrict theta, const real *restrict y,
                            real *restrict loss, real *restrict gradient) {
    for (size_t i = 0; i < n; i++) {
        real e = exp(-fabs(theta[i]));
        loss[i] = log1p(e) + theta[i] * (theta[i] > 0 ? 1 - y[i] : -y[i]);
        gradient[i] = (theta[i] > 0 ? 1 : e) / (1 + e) - y[i];
    }
}

void logistic_gradient_hessian(size_t n, const real *restrict theta, const real *restrict y,
                               real *restrict gradient, real *restrict hessian) {
    for (size_t i = 0; i < n; i++) {
        real p = 1 / (1 + exp(-theta[i]));
        gradient[i] = p - y[i];
        hessian[i] = p * (1 - p);
    }
}

/* The textbook formulas of the GEV distribution, at one shape. Each theta is inside the support. */

static inline real gumbel_variate(real theta, real xi) {
    return xi == 0 ? theta : log1p(xi * theta) / xi;
}

void cdf(size_t n, const real *restrict theta, const real *restrict shape, real *restrict out) {
    real xi = *shape;
    for (size_t i = 0; i < n; i++)
        out[i] = exp(-exp(-gumbel_variate(theta[i], xi)));
}

void logpdf(size_t n, const real *restrict theta, const real *restrict shape, real *restrict out) {
    real xi = *shape;
    for (size_t i = 0; i < n; i++) {
        real u = gumbel_variate(theta[i], xi);
        out[i] = -(1 + xi) * u - exp(-u);
    }
}
