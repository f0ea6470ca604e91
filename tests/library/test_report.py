from explorer.library.methods import references_in
from explorer.library.report import Basis, Report, methods_of


def test_methods_have_a_paragraph_for_each_model_and_one_for_the_analyses(library):
    report = Report(library)
    report.add("One", "", "<svg/>", Basis([], {"A": "A was trained."}, ["A lean is a cosine."]))
    models = {"A": "A was trained. It was retrained.", "B": "B was imported."}
    report.add("Two", "", "<svg/>", Basis([], models, ["A lean is a cosine.", "WEAT was run."]))
    assert methods_of(report.pins()) == [*models.values(), "A lean is a cosine. WEAT was run."]


def test_a_new_report_keeps_only_the_author(library):
    report = Report(library)
    report.add("One", "", "<svg/>", Basis([], {}, []))
    report.change(title="Old", author="Ada")
    report.clear()
    assert (report.pins(), report.outline().title, report.outline().author) == ([], "My findings", "Ada")


def test_only_the_works_cited_are_listed():
    text = "As in Caliskan, Bryson and Narayanan (2017), by UMAP (McInnes et al. 2018), "
    text += "on “Hill 2015” by Mikolov and others (2018)."
    assert [reference.split(",")[0] for reference in references_in(text)] == ["Caliskan", "McInnes"]
