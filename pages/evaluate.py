"""Is this model any good?"""

from explorer.analysis.question_sets import SETS
from explorer.ui import controls, widgets
from explorer.ui.views import evaluate, evaluate_sets, own_tests

widgets.heading("Evaluate", "Is this model healthy, and is it useful?")
current = widgets.require_model()

VIEWS = {
    "Health": evaluate.check_up,
    "Sentence completion": evaluate.sentences,
    "Classification": evaluate.labels,
}
view = controls.tabs("view", [*VIEWS, *SETS, "My own test"])
if view in SETS:
    evaluate_sets.benchmark(current, view)
else:
    VIEWS.get(view, own_tests.own_test)(current)
