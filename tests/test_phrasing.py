from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binom

from explorer.phrasing import against_chance, most_by_chance


@given(st.integers(1, 5000))
def test_the_chance_ceiling_is_the_binomials_95th_percentile(tested):
    ceiling = most_by_chance(tested)
    assert binom.sf(ceiling, tested, 0.05) <= 0.05 + 1e-9 < binom.sf(ceiling - 1, tested, 0.05)


def test_a_count_of_findings_ends_in_a_conclusion():
    assert against_chance(8, 3085) == "That is no more than chance, which alone could flag up to 174."
    assert against_chance(17, 23) == "That is more than chance, which would seldom flag over 3."
    assert against_chance(0, 23) == ""
