# Prints the answers of gstat and nlme, a case a line.
suppressMessages({
  library(sp)
  library(gstat)
  library(nlme)
})
surveys <- jsonlite::fromJSON("../peers/surveys.json")

emit <- function(name, survey, fit, ..., drift = FALSE) {
  case <- list(name = name, survey = survey, drift = drift, fit = fit, ...)
  cat(jsonlite::toJSON(case, auto_unbox = TRUE, digits = I(12)), "\n", sep = "")
}
frame <- function(x, covariates) data.frame(x = x[, 1], y = x[, 2], w = c(covariates, numeric(nrow(x)))[seq_len(nrow(x))])
sites <- function(survey) with(surveys[[survey]], cbind(frame(x, surveys[[survey]]$covariates), z = y))
targets <- function(survey) frame(surveys[[survey]]$targets, surveys[[survey]]$targetCovariates)
model <- function(type, variance, noise, ..., mean = "constant") {
  list(kernel = list(type = type, variance = variance, ...), noiseVariance = noise, mean = mean)
}
trend <- function(fit, drift) reformulate(c("1", if (identical(fit$mean, "linear")) c("x", "y"), if (drift) "w"), "z")
arguments <- function(survey, fit, variogram, window, drift) {
  Filter(length, list(trend(fit, drift), ~ x + y, sites(survey), model = variogram, debug.level = 0,
                      beta = if (is.numeric(fit$mean)) fit$mean, nmax = window$nearest, maxdist = window$maxDistance))
}

kriging <- function(name, survey, fit, variogram, window = NULL, drift = FALSE) {
  map <- do.call(krige, c(arguments(survey, fit, variogram, window, drift), list(newdata = targets(survey))))
  emit(paste("gstat:", name), survey, fit, drift = drift, predict = c(window, level = 0.95), tolerance = 1e-8,
       expected = list(mean = map$var1.pred, observation.variance = map$var1.var))
}
validation <- function(name, survey, fit, variogram, window = NULL, drift = FALSE, folds = seq_len(nrow(sites(survey)))) {
  given <- arguments(survey, fit, variogram, window, drift)
  given[[3]] <- SpatialPointsDataFrame(given[[3]][c("x", "y")], given[[3]])
  check <- do.call(krige.cv, c(given[-2], list(nfold = folds, verbose = FALSE)))
  emit(paste("gstat: krige.cv,", name), survey, fit, drift = drift, tolerance = 1e-8,
       crossValidate = c(window, list(folds = if (anyDuplicated(folds)) folds else "loo")),
       expected = list(rmse = sqrt(mean(check$residual^2)), mae = mean(abs(check$residual)), meanSquaredZ = mean(check$zscore^2)))
}
# gstat keeps a block's weights in single precision.
blocks <- function(name, survey, fit, variogram, sides, window = NULL, nodes = sides, tolerance = 1e-6) {
  map <- do.call(krige, c(arguments(survey, fit, variogram, window, FALSE), list(newdata = targets(survey), block = nodes)))
  emit(paste("gstat: blocks,", name), survey, fit, predict = c(window, list(block = sides)), tolerance = tolerance,
       expected = list(mean = map$var1.pred, latent.variance = map$var1.var))
}

exponential <- model("exponential", 55, 10, lengthScale = 0.6)
plane <- modifyList(exponential, list(mean = "linear"))
in_gstat <- vgm(55, "Exp", 0.6, 10)
kriging("power variogram", "topo", model("power", 900, 20, power = 1.5), vgm(900, "Pow", 1.5, 20))
kriging("linear variogram with a plane", "coalash", model("power", 0.04, 1, power = 1, mean = "linear"), vgm(0.04, "Lin", 0, 1))
kriging("linear variogram in a window", "sic97", model("power", 0.2, 0, power = 1), vgm(0.2, "Lin", 0), list(nearest = 12))
kriging("anisotropic power variogram", "sic97", model("power", 2, 100, power = 0.8, anisotropy = list(angle = 45, ratio = 0.4)),
        vgm(2, "Pow", 0.8, 100, anis = c(45, 0.4)))
kriging("hole effect", "sic97", model("holeEffect", 12000, 1500, lengthScale = 18000), vgm(12000, "Hol", 18000, 1500))
kriging("a plane in a window", "sic97", modifyList(plane, list(kernel = list(lengthScale = 5e4))), vgm(55, "Exp", 5e4, 10),
        list(nearest = 12, maxDistance = 7e4))
kriging("external drift within a radius", "jura", exponential, in_gstat, list(maxDistance = 1.2), drift = TRUE)
kriging("simple kriging within a radius", "jura", modifyList(exponential, list(mean = 20)), in_gstat, list(maxDistance = 0.8))
validation("power variogram", "topo", model("power", 900, 20, power = 1.5), vgm(900, "Pow", 1.5, 20))
validation("a plane and drift in five folds", "jura", plane, in_gstat, drift = TRUE, folds = rep_len(1:5, 92))
validation("a plane within a radius", "jura", plane, in_gstat, list(maxDistance = 1.7))
validation("windows in folds", "sic97", model("spherical", 15000, 0, lengthScale = 8e4), vgm(15000, "Sph", 8e4),
           list(nearest = 10), folds = rep_len(1:4, 92))
blocks("exponential", "jura", exponential, in_gstat, c(0.3, 0.2))
# gstat's own 4 × 4 nodes overstate this variance by up to 80%, so it is given 60 × 60, against kriglet's 16 × 16.
axis <- 1.5 * ((1:60 - 0.5) / 60 - 0.5)
blocks("wider than the range, with a plane", "jura", plane, in_gstat, c(1.5, 1.5), nodes = expand.grid(x = axis, y = axis),
       tolerance = 0.005)
blocks("spherical, in a window", "sic97", model("spherical", 15000, 500, lengthScale = 8e4), vgm(15000, "Sph", 8e4, 500),
       c(2e4, 2e4), list(nearest = 16))
blocks("power variogram", "topo", model("power", 900, 20, power = 1.5), vgm(900, "Pow", 1.5, 20), c(1, 1))

# The best of nlme's maxima from twelve starts.
maximum <- function(survey, type, estimator, mean = "constant", drift = FALSE) {
  fit <- list(kernel = list(type = type), estimator = estimator, mean = mean)
  fit$kernel$alpha <- if (type == "rationalQuadratic") 1
  correlation <- switch(type, exponential = corExp, spherical = corSpher, rbf = corGaus, rationalQuadratic = corRatio)
  starts <- expand.grid(range = max(dist(surveys[[survey]]$x)) * c(0.06, 0.12, 0.2, 0.35, 0.6, 1), nugget = c(0.05, 0.5))
  heights <- apply(starts, 1, function(start) {
    tryCatch(logLik(gls(trend(fit, drift), sites(survey), correlation(start, ~ x + y, nugget = TRUE), method = toupper(estimator))),
             error = function(failure) -Inf)
  })
  emit(paste("nlme:", survey, type, estimator), survey, fit, drift = drift, maximum = max(heights))
}
for (type in c("exponential", "spherical", "rbf", "rationalQuadratic")) {
  maximum("jura", type, "reml", drift = TRUE)
  maximum("sic97", type, "ml")
  maximum("topo", type, "ml", "linear")
}
maximum("coalash", "spherical", "reml", "linear")
