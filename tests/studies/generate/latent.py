"""Prints latent models with an unknown mean, a case a line.

Unlike kriglet, this solves for whitened values and coefficients together: f = A θ with A = [K^½, X], a standard normal
prior on the first part of θ and a flat one on the rest.
"""
import numpy as np
from cases import emit, maximum, surveys
from scipy import special, stats
from scipy.spatial.distance import cdist

NODES, WEIGHTS = special.roots_hermitenorm(60)
WEIGHTS /= WEIGHTS.sum()


def terms(type, y, size, dispersion, f):
    """log p(y | f), its slope, and its negative curvature."""
    if type in ("bernoulli", "binomial"):
        p = special.expit(f)
        return stats.binom.logpmf(y, size, p), y - size * p, size * p * (1 - p)
    rate = size * np.exp(f)
    if type == "poisson":
        return stats.poisson.logpmf(y, rate), y - rate, rate
    excess = 1 + dispersion * rate
    return stats.nbinom.logpmf(y, 1 / dispersion, 1 / excess), (y - rate) / excess, rate * (1 + dispersion * y) / excess**2


def matern(a, b, variance, length_scale):
    r = 3**0.5 * cdist(a, b) / length_scale
    return variance * (1 + r) * np.exp(-r)


def posterior(s, type, drift, variance, length_scale, dispersion=None, corrected=False):
    n, size = len(s.y), getattr(s, "sizes", 1)
    x = np.vstack([s.x, s.targets])
    basis = np.column_stack([np.ones(len(x)), *([np.vstack([s.covariates, s.targetCovariates])] if drift else [])])
    values, vectors = np.linalg.eigh(matern(x, x, variance, length_scale))
    observed, unseen = np.split(np.hstack([vectors * np.sqrt(values.clip(0)), basis]), [n])
    prior = np.r_[np.ones(len(x)), np.zeros(basis.shape[1])]
    theta, spread = np.zeros(len(prior)), np.zeros(n)
    theta[len(x)] = 0 if type in ("bernoulli", "binomial") else np.log(np.mean(s.y / size))
    for _ in range(2000):
        f = observed @ theta
        # The variational Gaussian averages each term over the posterior's own spread (Opper and Archambeau 2009).
        heights, scores, weights = ((WEIGHTS @ each for each in terms(type, s.y, size, dispersion, f + np.outer(NODES, spread**0.5)))
                                    if corrected else terms(type, s.y, size, dispersion, f))
        hessian = observed.T * weights @ observed + np.diag(prior)
        step = np.linalg.solve(hessian, observed.T @ scores - prior * theta)
        change = np.abs(observed @ step).max()
        if change < 1e-10:
            break
        theta += step / max(1, change)
        if corrected:
            spread = (spread + np.sum(observed.T * np.linalg.solve(hessian, observed.T), axis=0)) / 2
    else:
        raise ArithmeticError("Newton's method did not converge.")
    joint, covariance = heights.sum() - prior @ theta**2 / 2, np.linalg.inv(hessian)
    return {
        "ml": joint - np.linalg.slogdet(hessian[: len(x), : len(x)])[1] / 2,
        "reml": joint - np.linalg.slogdet(hessian)[1] / 2 + basis.shape[1] * np.log(2 * np.pi) / 2,
        "moments": {"coefficients": theta[len(x):], "coefficientStandardErrors": np.diag(covariance)[len(x):] ** 0.5,
                    "latent.mean": unseen @ theta, "latent.variance": np.sum(unseen @ covariance * unseen, axis=1)},
    }


for survey, type, drift, parameters in [("lime", "bernoulli", False, [4, 400]), ("lime", "bernoulli", True, [2, 600]),
                                        ("esoph", "binomial", False, [4, 5]), ("discoveries", "poisson", False, [0.2, 8]),
                                        ("ships", "poisson", True, [0.3, 3]), ("discoveries", "negativeBinomial", False, [0.2, 20, 0.1]),
                                        ("stations", "negativeBinomial", True, [0.03, 4, 0.03])]:
    s, name = surveys[survey], f"NumPy: {survey}, {type}{' with drift' * drift}"
    sizes = {"trials" if type == "binomial" else "exposure": s.sizes} if hasattr(s, "sizes") else {}
    fixed = {"kernel": {"type": "matern", "variance": parameters[0], "lengthScale": parameters[1]},
             "likelihood": {"type": type, **dict(zip(["dispersion"], parameters[2:]))}, **sizes}
    laplace = posterior(s, type, drift, *parameters)
    for estimator in ["ml", "reml"]:
        emit(f"{name}, {estimator}", survey, {**fixed, "estimator": estimator, "approximation": "laplace"}, drift=drift,
             predict={}, tolerance=1e-7, expected={"logLikelihood": laplace[estimator], **laplace["moments"]})
        emit(f"{name}, {estimator} estimates", survey, {"likelihood": type, "estimator": estimator, **sizes}, drift=drift,
             maximum=maximum(lambda *each: posterior(s, type, drift, *each)[estimator], parameters))
    emit(f"{name}, corrected", survey, {**fixed, "approximation": "corrected"}, drift=drift, predict={}, tolerance=1e-3,
         expected={"logLikelihood": laplace["ml"], **posterior(s, type, drift, *parameters, corrected=True)["moments"]})
