"""95% confidence intervals. A sample is one deal, since games on one deal are not independent."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import fmean, variance

_Z = 1.96
_STUDENT_T = (12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306)  # by degrees of freedom


@dataclass(frozen=True)
class Estimate:
    """`low` and `high` are None where a single sample says nothing of the spread."""

    mean: float
    low: float | None
    high: float | None


def mean_of(samples: Sequence[float]) -> Estimate:
    """Student's interval."""
    mean, freedom = fmean(samples), len(samples) - 1
    if not freedom:
        return Estimate(mean, None, None)
    if freedom <= len(_STUDENT_T):
        t = _STUDENT_T[freedom - 1]
    else:
        t = _Z + 2.372 / freedom + 3.1 / freedom**2  # within 0.002 from here on
    reach = t * sqrt(variance(samples) / len(samples))
    return Estimate(mean, mean - reach, mean + reach)


def share_of(samples: Sequence[float]) -> Estimate:
    """Wilson's interval for samples from 0 to 1, which stays honest near 0% and 100%.

    Halves, from draws and split deals, vary less than wins and losses do. So the interval is that
    of the number of plain wins and losses that would be as precise. One win and one loss are
    added to the spread, lest a few equal samples look like certainty.
    """
    share, padded = fmean(samples), [*samples, 0, 1]
    middle = fmean(padded)
    spread = fmean((sample - middle) ** 2 for sample in padded)
    trials = len(samples) * middle * (1 - middle) / spread
    pull = _Z**2 / trials
    centre = (share + pull / 2) / (1 + pull)
    reach = sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
    return Estimate(share, max(centre - reach, 0.0), min(centre + reach, 1.0))
