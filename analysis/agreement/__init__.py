"""Agreement between coders. No Django; see docs/methods.md and docs/agree.md.

Exports load on first use, so that importing `names` or `verdict` costs no NumPy or SciPy.
"""

from importlib import import_module
from typing import Any

_HOMES = {
    "Ratings": "ratings",
    "agreement_over_time": "course",
    "alpha_by_group": "subsets",
    "disputed_units": "disputes",
    "reliability": "frames",
    "variable_report": "report",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
