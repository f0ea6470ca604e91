import pytest

from explorer.corpus.parts import Rule
from explorer.jobs.kinds.training import Train
from explorer.progress import silent
from explorer.report.methods import describe
from explorer.report.references import references_in
from explorer.report.report import Report, methods_of
from tests.pins import pin_a_picture


def test_methods_have_a_paragraph_for_each_model_and_one_for_the_analyses(library):
    report = Report(library)
    pin_a_picture(report, "One", {"A": "A was trained."}, ["A lean is a cosine."])
    models = {"A": "A was trained. It was retrained.", "B": "B was imported."}
    pin_a_picture(report, "Two", models, ["A lean is a cosine.", "WEAT was run."])
    assert methods_of(report.pins()) == [*models.values(), "A lean is a cosine.", "Result 2: WEAT was run."]


def test_a_new_report_keeps_only_the_author(library):
    report = Report(library)
    pin_a_picture(report, "One")
    report.change(title="Old", author="Ada")
    report.clear()
    assert (report.pins(), report.outline().title, report.outline().author) == ([], "My findings", "Ada")


def test_only_the_works_cited_are_listed():
    text = "As in Caliskan, Bryson and Narayanan (2017), by UMAP (McInnes et al. 2018), "
    text += "on “Hill 2015” and “Dev and Phillips 2019”."
    assert [reference.split(",")[0] for reference in references_in(text)] == ["Caliskan", "McInnes"]


@pytest.mark.parametrize(
    ("rule", "said"),
    [
        (Rule(without=[1]), "299 of the 300 documents of “Lee”, without “News story 2”."),
        (
            Rule(column="document", values=["News story 1"]),
            "1 of the 300 documents of “Lee”, whose document is “News story 1”.",
        ),
    ],
)
def test_methods_say_which_part_of_a_corpus_was_used(library, lee, rule, said):
    made = Train(
        corpus=library.add_corpus(lee, "Lee"),
        name="Part",
        settings={"epochs": 1, "dimensions": 100},
        rule=rule,
    ).run(library, silent)
    assert said in describe(library, made.model)


def test_only_the_authors_changes_make_a_new_edition(library):
    report = Report(library)
    editions = [report.edition()]
    id = pin_a_picture(report, "One")
    editions.append(report.edition())
    report.change(notes={id: "A note"})
    editions.append(report.edition())
    report.change(notes={id: "A note"})
    assert len(set(editions)) == 3 and report.edition() == editions[-1]


def test_each_method_names_the_results_that_it_made(library):
    report = Report(library)
    for method in ("The mean was used.", "PCA was used.", "The mean was used."):
        pin_a_picture(report, "Lean", {}, [method])
    assert methods_of(report.pins()) == ["Results 1 and 3: The mean was used.", "Result 2: PCA was used."]
