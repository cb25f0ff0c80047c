# Splits real surveys at random, and scores automap's default kriging on the held-out sites. Prints JSON.
suppressMessages({
  library(sp)
  library(automap)
})
data(meuse, package = "sp")
data(list = c("jura", "sic97", "sic2004", "coalash", "walker", "oxford"), package = "gstat")
data(list = c("NorthAmericanRainfall", "ozone2"), package = "fields")
jura <- rbind(prediction.dat, validation.dat)
sic2004 <- rbind(sic.val, sic.test)
ozone <- !is.na(ozone2$y[16, ])

survey <- function(sites, z) na.omit(data.frame(x = sites[, 1], y = sites[, 2], z = z))
surveys <- list(
  "meuse, log zinc" = survey(meuse, log(meuse$zinc)),
  "meuse, copper" = survey(meuse, meuse$copper),
  "meuse, organic matter" = survey(meuse, meuse$om),
  "meuse, elevation" = survey(meuse, meuse$elev),
  "jura, log cadmium" = survey(jura, log(jura$Cd)),
  "jura, cobalt" = survey(jura, jura$Co),
  "jura, nickel" = survey(jura, jura$Ni),
  "jura, lead" = survey(jura, jura$Pb),
  "sic97, rainfall" = survey(coordinates(sic_full), sic_full$rainfall),
  "sic2004, dose rate" = survey(sic2004[c("x", "y")], sic2004$dayx),
  "coalash" = survey(coalash, coalash$coalash),
  "walker, V" = survey(coordinates(walker), walker$V),
  "oxford, pH" = survey(oxford[c("XCOORD", "YCOORD")], oxford$PH1),
  "oxford, elevation" = survey(oxford[c("XCOORD", "YCOORD")], oxford$ELEV),
  "NorthAmericanRainfall" = survey(NorthAmericanRainfall$x.s, NorthAmericanRainfall$precip),
  "ozone2, day 16" = survey(ozone2$lon.lat[ozone, ], ozone2$y[16, ozone]),
  "topo" = survey(MASS::topo, MASS::topo$z)
)

split <- function(sites, seed) {
  set.seed(seed)
  rows <- sample(nrow(sites))
  kept <- min(150, round(0.7 * nrow(sites)))
  train <- sites[head(rows, kept), ]
  test <- sites[head(tail(rows, -kept), 300), ]
  located <- function(part) SpatialPointsDataFrame(part[c("x", "y")], part)
  capture.output(kriged <- suppressWarnings(autoKrige(z ~ 1, located(train), located(test)))$krige_output)
  list(train = as.list(train), test = as.list(test), mean = kriged$var1.pred, variance = kriged$var1.var)
}

results <- lapply(surveys, function(sites) lapply(1:20, split, sites = sites[!duplicated(sites[c("x", "y")]), ]))
cat(jsonlite::toJSON(results, digits = NA, na = "null"))
