#!/usr/bin/env bash
# Rewrites ../peers. README.md lists the packages that it needs.
set -euo pipefail
cd "$(dirname "$0")"
export PYTHONDONTWRITEBYTECODE=1

Rscript surveys.R | npx prettier --parser json > ../peers/surveys.json
Rscript geostatistics.R > ../peers/geostatistics.jsonl
python regression.py > ../peers/regression.jsonl
python latent.py > ../peers/latent.jsonl
