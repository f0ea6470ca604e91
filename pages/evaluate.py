"""Is this model any good?"""

from explorer.analysis.question_sets import SETS
from explorer.ui import controls, widgets
from explorer.ui.views import evaluate, evaluate_sets, own_tests

widgets.heading("Evaluate", "Is this model healthy, and is it useful?")
current = widgets.require_model()

view = controls.tabs("view", ["Health", "Sentence completion", "Classification", *SETS, "My own test"])
if view == "Health":
    evaluate.check_up(current)
elif view == "Sentence completion":
    evaluate.sentences(current)
elif view == "Classification":
    evaluate.labels(current)
elif view in SETS:
    evaluate_sets.benchmark(current, view)
else:
    own_tests.own_test(current)
