#!/usr/bin/env bash
# Rewrites ../data and ../cases. README.md lists the packages that it needs.
set -euo pipefail
cd "$(dirname "$0")"
export PYTHONDONTWRITEBYTECODE=1

Rscript data.R
python regression.py | node format.js > ../cases/regression.json
{ Rscript variogram.R && python conventions.py && node kriging-js.js; } | node format.js > ../cases/variogram.json
Rscript kriging.R | node format.js > ../cases/kriging.json
Rscript validation.R | node format.js > ../cases/validation.json
python latent.py | node format.js > ../cases/latent.json
