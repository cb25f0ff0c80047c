source("cases.R")
reserve <- survey("reserve", "openness")
meuse <- survey("meuse", "logZinc")

reserve_bins <- list(cutoff = 10, bins = 15)
variogram_case("reserve-bins", reserve, reserve_bins)
variogram_fit_case("reserve-cressie-fit", reserve, reserve_bins, kernel("exponential"), c(0.5, 3, 2))

variogram_case("meuse-default-bins", meuse)
variogram_case("meuse-boundaries-with-an-empty-bin", meuse, list(boundaries = c(0, 30, 100, 200, 350, 600, 1000, 1500)))
variogram_case("meuse-cressie-hawkins", meuse, list(estimator = "cressie"))
variogram_case("meuse-direction", meuse, list(direction = 30))
variogram_case("meuse-direction-across-north", meuse, list(direction = 170, tolerance = 40, cutoff = 1200, bins = 8))
variogram_case("meuse-residuals-of-a-covariate", survey("meuse", "logZinc", covariates = "sqrtDist"))
variogram_case("meuse-residuals-of-a-plane-with-missing-values", survey("meuse", "om"), list(mean = "linear"))
variogram_case("quakes-lonlat", survey("quakes", "depth", c("lon", "lat")), list(coordinates = "lonlat", cutoff = 900, bins = 9))

# Whole-number distances fall on the bin edges, and one site is measured twice.
transect <- data.frame(x = c(0, 1, 2, 2, 3, 4, 6, 7), y = 0, z = c(1.2, 0.7, 2.1, 2.6, 3.3, 1.9, 0.4, 1.1))
emit("pairs-on-edges-and-at-distance-zero", peer("gstat", "variogram"),
     list(step("bins", "variogram", transect$x, transect$z, list(cutoff = 4, bins = 4))),
     bins_match(variogram(z ~ 1, ~ x + y, transect, cutoff = 4, width = 1)))

variogram_fit_case("meuse-fit-pairs-over-distance", meuse, list(), kernel("spherical"), c(0.05, 0.6, 900), "pairsOverDistance")
variogram_fit_case("meuse-fit-pairs-with-fixed-noise", meuse, list(), kernel("exponential"), c(0.01, 0.65, 400), "pairs", TRUE)
variogram_fit_case("meuse-fit-cressie", meuse, list(), kernel("rbf"), c(0.15, 0.5, 330), "cressie")
variogram_fit_case("meuse-fit-equal", meuse, list(), kernel("matern", nu = 1.5), c(0.08, 0.6, 350), "equal")

nested <- list(kernel = kernel_sum(kernel("spherical", 0.3, 900), kernel("matern", 0.2, 250, nu = 0.8)), noiseVariance = 0.05)
lags <- c(0, 0.001, 50, 250, 899, 900, 2500)
curve_of <- function(covariance) {
  variogramLine(gstat_model(nested$kernel, nested$noiseVariance), dist_vector = lags, covariance = covariance)$gamma
}
emit("nested-model-curves", peer("gstat", "variogramLine"),
     list(step("gamma", "semivariance", nested, lags), step("c", "covariance", nested, lags)),
     list(near("gamma", curve_of(FALSE), abs = 1e-10), near("c", curve_of(TRUE), abs = 1e-10)))

# gstat's side of the dictionary; conventions.py and kriging-js.js have the others.
for (by in c("range", "practicalRange")) {
  steps <- expect <- list()
  for (model in c("exponential", "gaussian", "spherical", "matern")) {
    code <- c(exponential = "Exp", gaussian = "Gau", spherical = "Sph", matern = "Mat")[[model]]
    gamma <- function(h) variogramLine(vgm(4, code, 2.5, 0.8, kappa = 1.3), dist_vector = h)$gamma
    practical <- if (model == "spherical") 2.5 else uniroot(function(h) gamma(h) - 4.6, c(1, 50), tol = 1e-13)$root
    given <- list(model = model, nugget = 0.8, partialSill = 4)
    given[[by]] <- if (by == "range") 2.5 else practical
    given$nu <- if (model == "matern") 1.3
    lags <- c(0.3, 1, 2.4, 6)
    result <- function(suffix) paste0(model, suffix)
    steps <- c(steps, list(step(model, "fromVariogramModel", given),
                           step(result("Curve"), "semivariance", paste0("$", model), lags),
                           step(result("Back"), "toVariogramModel", paste0("$", model))))
    expect <- c(expect, list(near(result("Curve"), gamma(lags)), exactly(result("Back.model"), model),
                             near(result("Back.nugget"), 0.8), near(result("Back.partialSill"), 4), near(result("Back.sill"), 4.8),
                             near(result("Back.range"), 2.5), near(result("Back.practicalRange"), practical)))
  }
  emit(if (by == "range") "dictionary-gstat" else "dictionary-practical-range", peer("gstat", "variogramLine"), steps, expect)
}
