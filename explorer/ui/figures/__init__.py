"""Plain functions from a result to a figure, in plotly's JSON form."""
