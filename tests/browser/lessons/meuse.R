# Prints the values that meuse.test.ts expects, from gstat and nlme. Run it from the project's root.
suppressMessages({library(gstat); library(nlme); library(sp)})
samples <- read.csv("examples/data/meuse.csv")
cells <- read.csv("examples/data/meuse-full-grid.csv")
show <- function(...) print(signif(c(...), 6))

# An exponential variogram by maximum likelihood.
likelihood <- function(formula, places = ~ x + y, data = samples) {
  fitted <- gls(formula, data, corExp(c(400, 0.1), places, nugget = TRUE), method = "ML")
  shape <- unname(coef(fitted$modelStruct, unconstrained = FALSE))
  sill <- fitted$sigma^2
  list(logLik = c(logLik(fitted)), aic = AIC(fitted), coefficients = unname(coef(fitted)),
       model = vgm(sill * (1 - shape[2]), "Exp", shape[1], sill * shape[2]))
}
left_out <- function(formula, model) krige.cv(formula, ~ x + y, samples, model = model, verbose = FALSE)
lognormal_rmse <- function(cv) sqrt(mean((samples$zinc - exp(cv$var1.pred + cv$var1.var / 2))^2))

cat("Transform\n")
raw <- likelihood(zinc ~ 1)
constant <- likelihood(log(zinc) ~ 1)
cv <- left_out(zinc ~ 1, raw$model)
show(gain = constant$logLik - sum(log(samples$zinc)) - raw$logLik, rmse = sqrt(mean(cv$residual^2)),
     negative = sum(cv$var1.pred < qnorm(0.975) * sqrt(cv$var1.var)))

cat("Trend and cross-validation\n")
river <- likelihood(log(zinc) ~ sqrtDist)
cv <- left_out(log(zinc) ~ sqrtDist, river$model)
show(constantRmse = lognormal_rmse(left_out(log(zinc) ~ 1, constant$model)), constantLengthScale = constant$model$range[2],
     linearGain = constant$aic - likelihood(log(zinc) ~ x + y)$aic, covariateGain = constant$aic - river$aic,
     partialSill = river$model$psill[2], lengthScale = river$model$range[2], slope = river$coefficients[2],
     rmse = lognormal_rmse(cv), coverage = mean(abs(cv$zscore) < qnorm(0.975)), meanSquaredZ = mean(cv$zscore^2))

cat("Anisotropy, as an isotropic fit in turned and stretched coordinates\n")
for (formula in c(log(zinc) ~ 1, log(zinc) ~ sqrtDist)) {
  best <- optim(c(35, 0.5), function(p) {
    turn <- p[1] * pi / 180
    turned <- transform(samples, u = x * sin(turn) + y * cos(turn), v = (x * cos(turn) - y * sin(turn)) / p[2])
    -likelihood(formula, ~ u + v, turned)$logLik
  }, control = list(reltol = 1e-7))
  show(angle = best$par[1], ratio = best$par[2], gain = -best$value - likelihood(formula)$logLik)
}

cat("Weights: kriging a column that is 1 at one sample and 0 elsewhere gives that sample's weight\n")
weights_of <- function(data, target, model) sapply(seq_len(nrow(data)), function(row) {
  krige(z ~ 1, ~ x + y, transform(data, z = 1 * (seq_along(x) == row)), target, model, debug.level = 0)$var1.pred
})
squares <- fit.variogram(variogram(log(zinc) ~ 1, ~ x + y, samples), vgm(0.6, "Sph", 900, 0.05))
weights <- weights_of(samples, data.frame(x = 179610, y = 330640), squares)
show(nugget = squares$psill[1], partialSill = squares$psill[2], range = squares$range[2],
     greatest = max(weights), least = min(weights), negativeTotal = sum(weights[weights < 0]))
show(screen = weights_of(data.frame(x = c(0.35, 0.75, -0.38, -0.38), y = c(0, 0, 0.65, -0.65)),
                         data.frame(x = 0, y = 0), vgm(1, "Exp", 3 / log(20))))

cat("Exceedance of 500 ppm by the surface, whose variance leaves out the nugget\n")
map <- krige(log(zinc) ~ sqrtDist, ~ x + y, samples, cells, river$model, debug.level = 0)
variance <- map$var1.var - river$model$psill[1]
chance <- pnorm(log(500), map$var1.pred, sqrt(variance), lower.tail = FALSE)
kriged <- exp(map$var1.pred + variance / 2)
show(expectedArea = mean(chance), krigedArea = mean(kriged > 500), above = mean(chance >= 0.9),
     below = mean(chance <= 0.1), krigedPeak = max(kriged))
