"""Prints the answers of scikit-learn and PyKrige, and Box-Cox models computed directly, a case a line."""
import warnings

import numpy as np
from cases import emit, maximum, surveys
from pykrige import OrdinaryKriging, UniversalKriging
from scipy import integrate, optimize, special, stats
from scipy.spatial.distance import cdist
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process import kernels as sk

warnings.simplefilter("ignore")

# ---- PyKrige's default: a linear variogram ----

for survey, method, mean, options in [("topo", OrdinaryKriging, "constant", {}), ("jura", OrdinaryKriging, "constant", {}),
                                      ("coalash", UniversalKriging, "linear", {"drift_terms": ["regional_linear"]})]:
    s = surveys[survey]
    model = method(*s.x.T, s.y, **options)
    slope, nugget = model.variogram_model_parameters
    predicted, variance = model.execute("points", *s.targets.T)
    emit(f"PyKrige: {survey}", survey, {"kernel": {"type": "power", "power": 1, "variance": slope}, "noiseVariance": nugget, "mean": mean},
         predict={}, tolerance=1e-8, expected={"mean": predicted.data, "observation.variance": variance.data})

# ---- scikit-learn's maxima ----


def peer_kernel(kernel, s, period):
    """The same family in scikit-learn, with starts and bounds that suit the data."""
    if "terms" in kernel:
        first, *rest = (peer_kernel(term, s, period) for term in kernel["terms"])
        return sum(rest, first) if kernel["type"] == "sum" else first * rest[0].k2
    span = np.ptp(s.x, axis=0) if "lengthScale" in kernel else np.linalg.norm(np.ptp(s.x, axis=0))
    scale = (span / 4, np.multiply.outer(span, [3e-3, 100]))
    shape = {
        "rbf": lambda: sk.RBF(*scale),
        "matern": lambda: sk.Matern(*scale, nu=kernel.get("nu", 1.5)),
        "rationalQuadratic": lambda: sk.RationalQuadratic(scale[0], 1, scale[1], (0.05, 100)),
        "periodic": lambda: sk.ExpSineSquared(1, period, (0.1, 30), (period / 1.2, period * 1.2)),
        "linear": lambda: sk.DotProduct(0, "fixed"),
        "constant": lambda: sk.ConstantKernel(1, "fixed"),
    }[kernel["type"]]()
    variance = s.y.var() / (np.mean(s.x**2) if kernel["type"] == "linear" else 1)
    return sk.ConstantKernel(variance, (1e-6 * variance, 1e3 * variance)) * shape


def peer_maximum(name, survey, kernel, period=None):
    s = surveys[survey]
    noise = sk.WhiteKernel(s.y.var() / 10, (1e-7 * s.y.var(), 10 * s.y.var()))
    model = GaussianProcessRegressor(peer_kernel(kernel, s, period) + noise, alpha=0, n_restarts_optimizer=8, random_state=0)
    emit(f"scikit-learn: {survey}, {name}", survey, {"kernel": kernel, "mean": s.y.mean()},
         maximum=model.fit(s.x, s.y - s.y.mean()).log_marginal_likelihood_value_)


def of(type, *terms):
    return {"type": type, "terms": [{"type": term} if isinstance(term, str) else term for term in terms]}


for survey in ["swiss", "rock", "trees", "sic97", "jura"]:
    for type in ["rbf", "matern"]:
        peer_maximum(f"{type} with a scale for each axis", survey, {"type": type, "lengthScale": [{}] * surveys[survey].x.shape[1]})
peer_maximum("rational quadratic", "mcycle", {"type": "rationalQuadratic"})
peer_maximum("two scales", "sic97", of("sum", "rbf", "rbf"))
peer_maximum("two scales", "topo", of("sum", "rbf", "matern"))
peer_maximum("dot product", "trees", of("sum", "linear", "constant"))
peer_maximum("dot product and RBF", "swiss", of("sum", "linear", "rbf"))
peer_maximum("dot product times RBF", "mcycle", of("product", "linear", "rbf"))
peer_maximum("periodic", "nottem", {"type": "periodic"}, period=1)
peer_maximum("periodic and Matérn", "nottem", of("sum", "periodic", "matern"), period=1)
peer_maximum("a cycle that drifts", "lynx", of("product", "periodic", "rbf"), period=10)
peer_maximum("trend and season", "passengers", of("sum", "rbf", "periodic"), period=1)
peer_maximum("trend and drifting season", "passengers", of("sum", "matern", of("product", "periodic", "rbf")), period=1)

# ---- Box-Cox ----


def box_cox(s, variance, length_scale, noise, power):
    """Ordinary kriging of the transformed data: its log likelihood with the Jacobian, and its moments at the targets."""
    z = special.boxcox(s.y, power)
    covariance = variance * np.exp(-cdist(s.x, s.x) / length_scale) + noise * np.eye(len(z))
    solved_ones = np.linalg.solve(covariance, np.ones(len(z)))
    level = solved_ones @ z / solved_ones.sum()
    height = stats.multivariate_normal.logpdf(z - level, cov=stats.Covariance.from_cholesky(np.linalg.cholesky(covariance)))
    cross = variance * np.exp(-cdist(s.x, s.targets) / length_scale)
    weights = np.linalg.solve(covariance, cross)
    spread = variance - (weights * cross).sum(0) + (1 - weights.sum(0)) ** 2 / solved_ones.sum()
    return height + (power - 1) * np.log(s.y).sum(), level + weights.T @ (z - level), spread


for survey, variance, length_scale, noise, power in [("jura", 0.2, 0.6, 0.05, 0), ("jura", 1.2, 0.6, 0.3, 0.3), ("sic97", 80, 5e4, 4, 0.5)]:
    height, centres, spreads = box_cox(surveys[survey], variance, length_scale, noise, power)

    def back(z):
        return np.exp(z) if power == 0 else np.maximum(1 + power * z, 0) ** (1 / power)

    def moment(spreads, order):
        return np.array([integrate.quad(lambda t: back(centre + t * spread**0.5) ** order * stats.norm.pdf(t), -12, 12, epsrel=1e-11)[0]
                         for centre, spread in zip(centres, spreads)])

    reach = stats.norm.ppf(0.975) * np.sqrt(spreads + noise)
    emit(f"Box-Cox: {survey}, λ = {power}", survey,
         {"kernel": {"type": "exponential", "variance": variance, "lengthScale": length_scale}, "noiseVariance": noise,
          "transform": {"type": "boxCox", "lambda": power}}, predict={}, tolerance=1e-7,
         expected={"logLikelihood": height, "mean": moment(spreads, 1), "observation.mean": moment(spreads + noise, 1),
                   "observation.variance": moment(spreads + noise, 2) - moment(spreads + noise, 1) ** 2,
                   "observation.lower": back(centres - reach), "observation.upper": back(centres + reach)})

for survey, length_scale in [("jura", 0.6), ("sic97", 5e4)]:
    s = surveys[survey]

    def profile(power):
        variance = special.boxcox(s.y, power).var()
        return maximum(lambda *parameters: box_cox(s, *parameters, power)[0], [variance, length_scale, variance / 5])

    best = optimize.minimize_scalar(lambda power: -profile(power), bounds=(0, 1), options={"xatol": 1e-3})
    emit(f"Box-Cox: {survey}, λ estimated", survey, {"kernel": {"type": "exponential"}, "transform": "boxCox"}, maximum=-best.fun)
