"""Committees of different classifiers, each trusted as far as it has proved competent."""

from committees import equations
from committees.committee import Committee
from committees.cv_committee import CVCommittee
from committees.members import paper_members

__all__ = ["CVCommittee", "Committee", "equations", "paper_members"]
