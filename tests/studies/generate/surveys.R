# Prints the real data of the peer comparisons. Eight rows of each survey are set aside as its targets.
suppressMessages(library(sp))
data(meuse, package = "sp")
data(list = c("jura", "sic97", "coalash"), package = "gstat")

survey <- function(x, y, covariates = NULL, sizes = NULL) {
  x <- unname(as.matrix(x))
  aside <- round(seq(2, nrow(x) - 1, length.out = 8))
  drift <- if (length(covariates)) unname(as.matrix(covariates))
  Filter(length, list(
    x = x[-aside, , drop = FALSE], y = as.numeric(y)[-aside], covariates = drift[-aside, , drop = FALSE],
    sizes = sizes[-aside], targets = x[aside, , drop = FALSE], targetCovariates = drift[aside, , drop = FALSE]))
}
series <- function(values, rows = seq_along(values)) survey(round(time(values), 4)[rows], values[rows])
ships <- subset(MASS::ships, service > 0)
sparse <- meuse[c(TRUE, FALSE), ]
tremors <- quakes[201:280, ]

surveys <- list(
  jura = survey(validation.dat[c("Xloc", "Yloc")], validation.dat$Ni, validation.dat["Co"]),
  sic97 = survey(coordinates(sic_obs), sic_obs$rainfall),
  coalash = survey(coalash[c("x", "y")], coalash$coalash),
  topo = survey(MASS::topo[c("x", "y")], MASS::topo$z),
  swiss = survey(swiss[-1], swiss$Fertility),
  rock = survey(rock[1:3], log(rock$perm)),
  trees = survey(trees[1:2], trees$Volume),
  mcycle = survey(MASS::mcycle$times, MASS::mcycle$accel),
  nottem = series(nottem, 1:96),
  passengers = series(log(AirPassengers)),
  lynx = series(log(lynx)),
  lime = survey(sparse[c("x", "y")], sparse$lime == 1, sparse["dist"]),
  esoph = survey(data.matrix(esoph[1:3]), esoph$ncases, sizes = esoph$ncases + esoph$ncontrols),
  ships = survey(cbind(ships$year, as.integer(ships$type)), ships$incidents, ships["period"], ships$service),
  stations = survey(tremors[c("long", "lat")], tremors$stations, tremors["mag"]),
  discoveries = series(discoveries)
)
cat(jsonlite::toJSON(surveys, digits = 6), "\n")
