from itertools import product

import numpy as np
import pytest
from playwright.sync_api import expect

from explorer.training import textbook, walkthrough
from explorer.training.settings import SETTINGS
from tests.waiting import until


def on_screen(user, name):
    return [float(text) for text in user.page.locator(f"[data-name={name}]").all_inner_texts()]


def test_every_number_of_a_step_is_the_textbooks(user):
    user.open("learn", view="3. One step")
    for (architecture, first), (objective, second) in product(
        *(SETTINGS[name].choices.items() for name in ("architecture", "objective"))
    ):
        user.press(first)
        user.press(second)
        toy = walkthrough.Toy(architecture=architecture, objective=objective)
        run, k = walkthrough.run(toy), int(user.query.get("clicks", 0)) // 3
        example, W, W_out = run.examples[k], run.W[k], run.W_out[k]
        options = {
            "objective": objective,
            "rate": walkthrough.rate_at(k),
            "negatives": example.negatives,
            "paths": toy.paths,
        }
        step = textbook.step(W, W_out, example.inputs, example.target, **options)
        order = np.argsort(step.rows, kind="stable")
        lines = np.sort([*step.rows, *np.setdiff1d(range(len(W_out)), step.rows)]).astype(int)

        user.press("Forward pass")
        user.sees(f"{step.loss:.3f}")
        expected = {
            "W": W,
            "h": step.hidden,
            "u": step.scores[order],
            "y": step.prediction[order],
            "t": step.truth[order],
            "e": step.error[order],
        }
        for name, values in expected.items():
            assert on_screen(user, name) == pytest.approx(values.ravel(), abs=0.00501), (
                architecture,
                objective,
                name,
            )
        user.press("Apply the update")
        user.sees("W after")
        assert on_screen(user, "W") == pytest.approx((W + step.input_change).ravel(), abs=0.00501)
        assert on_screen(user, "W_out") == pytest.approx(
            (W_out + step.output_change)[lines].ravel(), abs=0.00501
        )
        user.press("Next example")
        user.sees(f"Step {k + 2}:")


@pytest.mark.usefixtures("motion")
def test_playback_needs_no_reruns(user):
    sent = []
    user.page.on("websocket", lambda socket: socket.on("framesent", sent.append))
    user.open("learn", view="4. Many steps")
    user.sees("After 0 of 2000")
    before = len(sent)
    for name in ("Step 500", "Step 20", "Step 1"):
        user.press(name)
    user.sees(f"loss {walkthrough.run(walkthrough.Toy()).losses[471:521].mean():.2f}")
    user.press("Play")
    until(lambda: int(user.page.locator(".wx-step").inner_text().split()[1]) > 600)
    assert len(sent) == before > 0


def test_a_lesson_to_a_report_that_outlives_its_model(user, tmp_path):
    user.open("lessons")
    user.pick("Your prediction", "“kitten”, which means nearly the same")
    user.press("Set it up")
    user.page.get_by_role("link", name="Why cat and dog are close").click(timeout=90_000)
    user.sees("“cat” and “dog” have a similarity")
    user.press("Pin")
    user.type("Your note", note := "<script>alert(1)</script> **not bold** $5")
    user.press("Pin it")
    user.page.get_by_role("link", name="Back to the lesson").click()
    user.sees("4. Check.")
    user.page.get_by_role("link", name="The neighbours of cat").click()
    user.menu("Map")
    user.mapped()
    user.press("Pin")
    user.press("Pin it")
    user.menu("Lessons")
    user.press("Check my result")
    user.sees("You predicted something else. The answer is: “dog”")

    user.server.library.models.delete(user.query["model"])
    user.open("report")
    user.press("Down")
    user.type("Your name", "<i>Ada</i>")
    user.download("Download the report").save_as(tmp_path / "report.html")
    user.page.context.set_offline(True)
    user.page.goto((tmp_path / "report.html").as_uri())
    expect(
        user.page.locator("h2")
    ).to_contain_text(  # a title names the single run once there are pooled vectors too
        ["1. PCA map", "2. Contexts of cat and dog", "Methods", "References"]
    )
    expect(user.page.locator(".findings").last).to_contain_text("“cat” and “dog” have a similarity of 0.")
    expect(user.page.locator(".note")).to_have_text(note)
    expect(user.page.locator("body")).to_contain_text("<i>Ada</i>")
    assert user.page.locator("img").evaluate("(image) => image.naturalWidth") > 400
    for fact in ("“Cats and dogs”", "142 words", "200 epochs", "seed 1", "lower-cased", "Mikolov"):
        expect(user.page.locator("#methods")).to_contain_text(fact)
