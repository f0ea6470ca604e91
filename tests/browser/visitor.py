from urllib.parse import parse_qsl, urlencode, urlsplit

from playwright.sync_api import expect

from tests.browser.runs import Runs
from tests.waiting import until

IDLE = "[data-testid=stApp][data-test-script-state=notRunning]"
TWO_FRAMES = "new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)))"


class Visitor:
    """What a person does on the pages."""

    def __init__(self, page, server):
        self.page, self.server = page, server
        self._runs = Runs(page)

    def open(self, path="", **query):
        self.page.goto(f"{self.server.url}/{path}?{urlencode(query)}")
        self.page.locator("h1").wait_for()
        self.settle()

    def settle(self, pause=250):
        """Until the server has answered what was last done. The pause is only for the browser to send it."""
        self.page.wait_for_timeout(pause)
        until(self._is_idle)

    def _is_idle(self):
        if self._runs.is_answer_owed:
            self.page.wait_for_timeout(1)  # Playwright passes messages on only while it is being called
            return False
        self.page.locator(IDLE).wait_for()
        return not self._runs.is_answer_owed

    @property
    def query(self):
        return dict(parse_qsl(urlsplit(self.page.evaluate("location.href")).query))

    def menu(self, title):
        self.page.locator(".st-key-menu").get_by_role("link", name=title).click()
        self.settle()

    def press(self, name, within=None):
        """A button, a tab or one of a row of choices."""
        scope = within or self.page
        scope.locator("button:visible").filter(has=self.page.get_by_text(name, exact=True)).or_(
            scope.get_by_role("tab", name=name, exact=True)
        ).or_(scope.get_by_role("button", name=name, exact=True)).first.click()
        self.settle()

    def unfold(self, title):
        self.page.locator("summary", has_text=title).click()
        self.settle()

    def type(self, label, text):
        field = self.page.get_by_label(label, exact=True).and_(self.page.locator("input, textarea"))
        field.fill(str(text))
        field.blur()
        self.settle()

    def pick(self, label, option):
        self.pick_from(self.page.get_by_role("combobox", name=label, exact=True), option)
        self.settle()

    def pick_from(self, box, option):
        # A scroll closes the list, and the page hears of one a frame late. So the scroll to the box comes first.
        box.hover()
        self.page.evaluate(TWO_FRAMES)
        box.click()
        self.page.get_by_role("option", name=option, exact=True).click()

    def upload(self, *files):
        self.page.locator("input[type=file]").first.set_input_files(list(files))

    def sees(self, text, seconds=30):
        expect(self.page.get_by_text(text).locator("visible=true").first).to_be_visible(
            timeout=1000 * seconds
        )

    def download(self, name, within=None):
        with self.page.expect_download() as download:
            self.press(name, within)
        return download.value

    def ranking(self, first):
        """The rows of the ranked list, once it begins with the given word."""
        rows = self.page.locator(".wx-ranking").first.locator("tbody tr")
        expect(rows.first.locator(".wx-word")).to_have_text(first)
        return [
            [cell.strip() for cell in row.locator("td").all_inner_texts() if cell.strip()]
            for row in rows.all()
        ]

    def on_map(self, script):
        """Run `script` with `map` as the word map, once that has finished drawing."""
        self.page.wait_for_function("document.querySelector('.wx-map')?.wordMap.labels")
        return self.page.locator(".wx-map").first.evaluate(
            f"async ({{wordMap: map}}) => (await map.queue, {script})"
        )

    def mapped(self):
        words, *columns = self.on_map("[map.points.words, ...map.view.columns.map((c) => [...c])]")
        return dict(zip(words, zip(*columns, strict=True), strict=True))

    def figure(self, key):
        plot = self.page.locator(f".st-key-{key} .wx-figure")
        return until(lambda: plot.evaluate("(plot) => plot.data"))
