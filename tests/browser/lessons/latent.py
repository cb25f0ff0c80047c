"""Prints the expected values of latent.test.ts that were not published. Needs NumPy and SciPy."""

import numpy as np
from scipy import integrate, optimize, special, stats


def average(function, mean, variance):
    density = stats.norm(mean, np.sqrt(variance)).pdf
    reach = 12 * np.sqrt(variance)
    return integrate.quad(lambda f: function(f) * density(f), mean - reach, mean + reach, epsabs=1e-13, limit=500)[0]


def one_site(likelihood, link, variance=9):
    exact = average(lambda f: likelihood(f) * link(f), 0, variance) / average(likelihood, 0, variance)
    cost = lambda f: f**2 / (2 * variance) - np.log(likelihood(f))
    mode = optimize.minimize_scalar(cost, bounds=(-5, 5), options={"xatol": 1e-10}).x
    curvature = (cost(mode + 1e-3) - 2 * cost(mode) + cost(mode - 1e-3)) / 1e-6
    return exact, average(link, mode, 1 / curvature)


print("one presence: exact, Laplace", one_site(special.expit, special.expit))
print("a count of zero: exact, Laplace", one_site(lambda f: np.exp(-np.exp(f)), np.exp))
print("averaged at mean 2, variance 4", average(special.expit, 2, 4))

nodes, weights = special.roots_hermitenorm(40)
rule = lambda mean: weights @ special.expit(mean + 10 * nodes) / weights.sum()
print("40 nodes at variance 100", max(abs(rule(m) - average(special.expit, m, 100)) for m in np.arange(0.25, 6, 0.5)))

latent = np.linspace(-8, 8, 161)
print("logit against probit of f / 1.7", abs(special.expit(latent) - stats.norm.cdf(latent / 1.7)).max())

cdf = np.array([average(lambda f: stats.poisson.cdf(k, 3 * np.exp(f)), -0.025, 0.05) for k in range(20)])
fewest, most = np.searchsorted(cdf, [0.025, 0.975])
low, high = 3 * np.exp(stats.norm(-0.025, np.sqrt(0.05)).ppf([0.025, 0.975]))
inside = lambda a, b: cdf[int(b)] - (cdf[int(np.ceil(a)) - 1] if a > 0 else 0)
print("3 expected: interval, its coverage, the rate's", fewest, most, inside(fewest, most), inside(low, high))
