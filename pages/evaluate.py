"""Is this model any good?"""

from explorer.analysis.question_sets import SETS
from explorer.ui import widgets
from explorer.ui.views import evaluate as views

widgets.heading("Evaluate", "Is this model healthy, and is it useful?")
current = widgets.require_model()

VIEWS = {"Health": views.check_up, "Sentence completion": views.sentences, "Classification": views.labels}
view = widgets.tabs("view", [*VIEWS, *SETS, "My own test"])
if view in SETS:
    views.benchmark(current, view)
else:
    VIEWS.get(view, views.own_test)(current)
