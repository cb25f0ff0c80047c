"""Shared by the Python generators."""
import json
from pathlib import Path
from types import SimpleNamespace

import numpy as np
from scipy import optimize

surveys = {name: SimpleNamespace(**{key: np.array(value, dtype=float) for key, value in survey.items()})
           for name, survey in json.loads(Path("../peers/surveys.json").read_text()).items()}


def emit(name, survey, fit, **rest):
    print(json.dumps({"name": name, "survey": survey, "fit": fit, **rest}, default=np.ndarray.tolist, allow_nan=False))


def maximum(height, start):
    """Of a function of positive parameters, from three starts."""
    runs = [optimize.minimize(lambda logs: -height(*np.exp(logs)), np.log(start) + shift, method="L-BFGS-B",
                              bounds=[(each - 14, each + 5) for each in np.log(start)], options={"ftol": 1e-12, "eps": 1e-6})
            for shift in (-1, 0, 1)]
    return -min(run.fun for run in runs)
