"""What is kept from one step or member to the next never shows in what is drawn."""

import itertools

import pytest

from app.views.api import ViewWriter
from tests.random_tables import VIEWERS, random_table


@pytest.mark.parametrize("seed", range(8))
def test_a_view_is_the_same_whatever_was_written_before_it(seed):
    writer, steps = ViewWriter(), random_table(seed)
    for earlier, step in itertools.pairwise(steps):
        # A command's answer may be written after the next step has been pushed.
        for moment, viewers in (step.after, VIEWERS), (earlier.after, VIEWERS[1:2]):
            for viewer in viewers:
                assert writer.write(moment, viewer) == ViewWriter().write(moment, viewer)
