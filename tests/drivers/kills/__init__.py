"""`kill -9` under load, and after each restart the checks that nothing was lost or done twice."""

from tests.drivers.kills.counts import Count, never_done
from tests.drivers.kills.killing import killed_under_load

__all__ = ["Count", "killed_under_load", "never_done"]
