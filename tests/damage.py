"""Hypothesis strategies that spoil a good file."""

from hypothesis import strategies as st

_MARKS = [
    *b"\" ' , ; | : - . 0 9 e e99 nan -inf 1e-999 99999999999999999999 [ ] { } < > & null \\ \\ud800 sep=;".split(),
    *(
        b" ",
        b"\t",
        b"\n",
        b"\r",
        b"\n\n",
        b"\0",
        b"\x1f",
        b"\xff\xfe",
        b"\xef\xbb\xbf",
        "\u2028²٣\u00a0".encode(),
    ),
]
_junk = st.lists(st.sampled_from(_MARKS) | st.binary(min_size=1, max_size=3), max_size=4).map(b"".join)


@st.composite
def spoiled(draw, data):
    """With a few stretches cut out, repeated or written over."""
    for _ in range(draw(st.integers(1, 4))):
        at = draw(st.integers(0, len(data)))
        end = at + draw(st.integers(0, 8) | st.integers(0, len(data)))
        data = data[:at] + draw(_junk | st.just(data[at:end] * 2)) + data[end:]
    return data


_values = st.sampled_from(
    [None, True, -1, 0, 10**30, 0.5, float("nan"), "", "x", "\ud800", [], [[]], ["x"], [-1], {}]
)


@st.composite
def altered(draw, value):
    """A JSON value with one part, at any depth, removed or replaced."""
    if not isinstance(value, dict | list) or not value or draw(st.integers(0, 7)) == 7:
        return draw(_values)
    value, key = (
        value.copy(),
        draw(st.sampled_from(list(value if isinstance(value, dict) else range(len(value))))),
    )
    if draw(st.integers(0, 5)) == 5:
        del value[key]
    else:
        value[key] = draw(altered(value[key]))
    return value
