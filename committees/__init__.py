"""Committees of different classifiers, each trusted as far as it has proved competent."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from committees import equations
    from committees.committee import Committee
    from committees.cv_committee import CVCommittee
    from committees.members import paper_members

__version__ = "0.2.0"
__all__ = ["CVCommittee", "Committee", "equations", "paper_members"]
_HOMES = {"CVCommittee": "cv_committee", "Committee": "committee", "paper_members": "members"}


def __getattr__(name: str) -> Any:
    """Import on first use: the command and Jupyter's server need not wait for scikit-learn."""
    if name in _HOMES:
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
    if name in ("competence", "equations", "members", "preprocessing"):
        return import_module(f"{__name__}.{name}")
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
