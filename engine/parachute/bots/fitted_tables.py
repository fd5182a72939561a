"""The outlook's weights, as scripts/fit_outlook.py wrote them."""

WEIGHTS: dict[str, dict[str, float]] = {
    "3 all": {"level": 96.7, "slope": 0.0},
    "3 five": {"level": 1.93, "slope": 0.9418},
    "4 all": {"level": -10.33, "slope": 1.148},
    "4 five": {"level": -1.31, "slope": 1.0315},
    "5 all": {"level": -29.75, "slope": 1.3402},
    "5 five": {"level": -8.01, "slope": 1.1104},
    "6 all": {"level": 99.28, "slope": 0.0},
    "6 five": {"level": 4.26, "slope": 0.9379},
    "7 all": {"level": 99.67, "slope": 0.0},
    "7 five": {"level": 3.07, "slope": 0.9791},
    "8 all": {"level": 99.73, "slope": 0.0},
    "8 five": {"level": -1.1, "slope": 1.0255},
}
