import pandas as pd
from hypothesis import given
from hypothesis import strategies as st

from explorer.phrasing import told_apart
from explorer.spreadsheet import to_csv


@given(st.lists(st.sampled_from(["a", "a (2)", "a (3)", "b"])))
def test_names_are_told_apart_and_the_first_of_each_is_kept(names):
    distinct = told_apart(names)
    assert len(set(distinct)) == len(names)
    assert all(distinct[names.index(name)] == name for name in names)


def test_written_figures_stay_figures_in_a_spreadsheet():
    table = pd.DataFrame({"word": ["-0.5", "=a"], "fit": ["-0.06", ""]})
    assert to_csv(table).decode("utf-8-sig").splitlines() == ["word,fit", "'-0.5,-0.06", "'=a,"]
