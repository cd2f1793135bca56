"""A Hypothesis strategy for whatever a JSON file may hold."""

from hypothesis import strategies as st

json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from(["", "AS", "x2", "1", "é\n"]),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from(["seat", "deck", ""]), inner),
    max_leaves=6,
)
