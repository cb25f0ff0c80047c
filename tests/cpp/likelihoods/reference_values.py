"""Writes reference_values.hpp with mpmath: python reference_values.py > reference_values.hpp

Every value integrates a textbook conditional formula over the latent normal, in 25 digits.
"""

from mpmath import mp, mpf, binomial, exp, gammainc, inf, log, loggamma, ncdf, npdf, quad, sqrt

mp.dps = 25


def average(function, mean, variance, centre, width):
    """E function(f), split finely around `centre`, where it changes on the scale `width`."""
    if variance == 0:
        return function(mpf(mean))
    sd = sqrt(variance)
    cuts = {mean + sd * z for z in range(-12, 17, 2)}
    cuts |= {t for j in range(12) for t in (centre - width * 2**j, centre, centre + width * 2**j) if -12 < (t - mean) / sd < 16}
    scaled = lambda scale: scale * quad(lambda f: function(f) * npdf(f, mean, sd) / scale, sorted(cuts), method="gauss-legendre")
    # quad's tolerance is absolute, so a first pass finds the integral's size.
    return scaled(scaled(1))


def count_model(kind, dispersion, size):
    """The mean, the variance and the probability of y, each given f."""
    if kind in ("logit", "probit"):
        p = ncdf if kind == "probit" else lambda f: 1 / (1 + exp(-f))
        return (lambda f: size * p(f), lambda f: size * p(f) * p(-f),
                lambda y, f: binomial(size, y) * p(f) ** y * p(-f) ** (size - y))
    mean = lambda f: size * exp(f)
    if kind == "poisson":
        return mean, mean, lambda y, f: exp(y * log(mean(f)) - mean(f) - loggamma(y + 1))
    r = 1 / mpf(dispersion)
    return (mean, lambda f: mean(f) + mean(f) ** 2 / r,
            lambda y, f: binomial(y + r - 1, y) * (mean(f) / (r + mean(f))) ** y * (r / (r + mean(f))) ** r)


def count_row(kind, dispersion, size, mu, variance, y):
    mean, spread, mass = count_model(kind, dispersion, size)
    counts = kind in ("poisson", "negativeBinomial")
    centre, width = (log((y + 1) / mpf(size)), 1 / sqrt(y + 1)) if counts else (0, 0.25)
    over = lambda function: average(function, mu, variance, centre, width)
    if kind == "poisson":
        cdf = lambda f: gammainc(y + 1, mean(f), inf, regularized=True)
    else:
        cdf = lambda f: sum(mass(k, f) for k in range(y + 1))
    if counts:  # Moments of the lognormal.
        first, second = size * exp(mu + mpf(variance) / 2), size**2 * exp(2 * (mu + mpf(variance)))
        total = first + (1 + mpf(dispersion)) * second - first**2
    else:
        first = over(mean)
        total = over(lambda f: spread(f) + (mean(f) - first) ** 2)
    return f'"{kind}"', dispersion, size, mu, variance, y, first, total, over(cdf), log(over(lambda f: mass(y, f)))


def power_row(power, mu, variance, y):
    """A power of -1 stands for the square root."""
    if power == -1:
        back, forward, kink = lambda z: max(z, 0) ** 2, sqrt, 0
    elif power == 0:
        back, forward, kink = exp, log, mu
    else:
        a = mpf(power)
        back, forward, kink = lambda z: max(1 + a * z, 0) ** (1 / a), lambda v: (v**a - 1) / a, -1 / a
    sd = sqrt(variance)
    cuts = [mu + sd * z for z in range(-12, 19, 2)]
    cuts = sorted(cuts + [kink] * (kink > cuts[0]))
    mean = quad(lambda z: back(z) * npdf(z, mu, sd), cuts)
    total = quad(lambda z: (back(z) - mean) ** 2 * npdf(z, mu, sd), cuts)
    levels = sorted({mpf(0), mpf(y)} | {mpf(back(z)) for z in cuts})
    crps = quad(lambda v: (ncdf(forward(v), mu, sd) - (v >= y)) ** 2, levels)
    return power, mu, variance, y, mean, total, crps


COUNTS = [
    ("logit", 0, 1, -2, 0.01, 0), ("logit", 0, 1, 0.7, 4, 0), ("logit", 0, 1, -6, 100, 0), ("logit", 0, 1, 3, 2500, 0),
    ("logit", 0, 1, -40, 9, 1), ("logit", 0, 20, 0.5, 1, 9), ("logit", 0, 20, -1, 100, 19), ("logit", 0, 50, 1, 0, 35),
    ("logit", 0, 7, 10, 2500, 3), ("probit", 0, 1, -4.7, 100, 0), ("probit", 0, 12, 0.3, 0.5, 5),
    ("probit", 0, 12, -2, 100, 0), ("probit", 0, 30, -0.5, 1e-6, 11),
    ("poisson", 0, 1, -2, 1.5, 0), ("poisson", 0, 2.5, 1, 0.1, 9), ("poisson", 0, 1, -4, 0, 0),
    ("poisson", 0, 1, 0, 100, 3), ("poisson", 0, 1, 1, 0.05, 60), ("poisson", 0, 1, 8.5, 1e-5, 5000),
    ("poisson", 0, 1, 8.5, 0.3, 2000), ("poisson", 0, 1, 2, 100, 5000),
    ("negativeBinomial", 1e-8, 1, 2, 0.2, 6), ("negativeBinomial", 0.5, 3, 1, 1, 14),
    ("negativeBinomial", 2, 1, 0, 100, 2), ("negativeBinomial", 1e3, 1, 3, 0.01, 5), ("negativeBinomial", 1e3, 1, 1, 100, 0),
]
POWERS = [
    (0, 1, 0.5, 2), (0, -1, 4, 30), (-1, 10, 1, 90), (-1, 1, 2, 0), (-1, -4.5, 1, 0.5), (1e-6, 1, 0.5, 2),
    (0.05, 2, 9, 1), (0.3, 6, 1, 40), (0.3, 0, 100, 0), (0.5, -3, 1, 2), (0.9, 7.2, 1, 8), (1, 0, 4, 3),
]


def table(declaration, rows):
    print(f"\ninline constexpr {declaration}[] = {{")
    for row in rows:
        print("    {" + ", ".join(mp.nstr(v, 14) if isinstance(v, mpf) else str(v) for v in row) + "},")
    print("};")


print("""// Written by reference_values.py.
#pragma once

namespace kriglet {

struct CountReference {
  const char* kind;
  double dispersion, size, latentMean, latentVariance, y, mean, variance, cdf, logMass;
};

// A power of −1 stands for the square root.
struct PowerReference {
  double power, latentMean, latentVariance, y, mean, variance, crps;
};""")
table("CountReference kCountReferences", (count_row(*case) for case in COUNTS))
table("PowerReference kPowerReferences", (power_row(*case) for case in POWERS))
print("\n}  // namespace kriglet")
