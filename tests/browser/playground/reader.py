"""A person in front of the playground."""

from tabletop_rules import Record

CHOICES = "[data-part=picture] [role=button]:not([display=none] *)"
ACTIONS = "[data-part=picture] [data-action]:not([display=none] *)"
PHONE = {"width": 390, "height": 800}
# The pause after each bot's move, which is half a second, can be changed by a test.
SHORT_PAUSES = """
const plainTimeout = setTimeout;
window.pause = 0;
window.setTimeout = (then, time) => plainTimeout(then, time === 500 ? window.pause : time);
"""


class Reader:
    def __init__(self, page, address):
        self.page, self.requests = page, []
        self.questions, self.agrees = [], True
        page.set_default_timeout(60_000)
        page.add_init_script(SHORT_PAUSES)
        page.on("request", lambda request: self.requests.append(request.url))
        page.on("dialog", self._answer)
        self.goes_to(address)

    def _answer(self, dialog):
        self.questions.append(dialog.message)
        return dialog.accept() if self.agrees else dialog.dismiss()

    def goes_to(self, address):
        self.page.goto(address)
        self.wait()

    def reloads(self):
        self.page.reload()
        self.wait()

    def part(self, name):
        return self.page.locator(f"[data-part={name}]")

    def text(self, name):
        return self.part(name).text_content()

    def wait(self):
        self.page.wait_for_selector("#playground[aria-busy=false]")

    def press(self, name):
        self.part(name).click()
        self.wait()

    def opens_form(self, game):
        if self.part("new").is_visible():
            self.press("new")
        if self.part("game").is_visible():
            self.part("game").select_option(game)
        for name in ("who", "options"):
            self.part(name).evaluate("details => details.open = true")
        self.part("seats").locator("select").first.wait_for()
        self.wait()

    def fills_in(self, name, value):
        field = self.page.locator(f"#playground [name={name}]")
        if isinstance(value, bool):
            field.set_checked(value)
        elif field.evaluate("field => field.matches('select')"):
            field.select_option(str(value))
        else:
            field.fill(str(value))
            field.blur()
        self.wait()

    def start(self, game, seats=("person",), **options):
        self.opens_form(game)
        for name, value in options.items():
            self.fills_in(name, value)
        for seat, choice in enumerate(self.part("seats").locator("select").all()):
            choice.select_option(seats[seat] if seat < len(seats) else "strong")
            self.page.get_by_label(f"Name in seat {seat}").fill("")
        self.wait()
        self.press("start")

    def events(self):
        return self.part("events").locator("li").all_text_contents()

    def offered(self):
        return self.page.eval_on_selector_all(ACTIONS, "all => all.map(one => one.dataset.action)")

    def passes(self):
        self.page.locator("[data-action=pass]").click()
        self.wait()

    def click_a_choice(self, rng, waits=True):
        """Click a whole action if one shows, or else a step. Return whether there was one."""
        find = """([actions, choices, luck]) => {
            let all = document.querySelectorAll(actions);
            if (!all.length) all = document.querySelectorAll(choices);
            const one = all[Math.floor(luck * all.length)];
            one?.scrollIntoView({block: "center"});
            const box = one?.getBoundingClientRect();
            return box && [box.x + box.width / 2, box.y + box.height / 2];
        }"""
        place = self.page.evaluate(find, [ACTIONS, CHOICES, rng.random()])
        if place:
            self.page.mouse.click(*place)
        if waits:
            self.wait()
        return bool(place)

    def plays_to_the_end(self, rng):
        assert any(not self.click_a_choice(rng) for _ in range(1000))
        assert self.text("error") == ""

    def record(self):
        with self.page.expect_download() as download:
            self.press("record")
        return Record.open(download.value.path())

    def opens(self, content):
        self.part("file").set_input_files({"name": "a.json", "mimeType": "", "buffer": content})
        self.page.wait_for_function("!document.querySelector('[data-part=file]').value")
        self.wait()

    def code(self):
        """Return all of the editor's text, of which it draws only the lines in sight."""
        self.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        self.page.locator(".cm-content").press("ControlOrMeta+a")
        self.page.keyboard.press("ControlOrMeta+c")
        return self.page.evaluate("navigator.clipboard.readText()")

    def writes(self, code):
        self.page.evaluate("code => navigator.clipboard.writeText(code)", code)
        self.page.locator(".cm-content").press("ControlOrMeta+a")
        self.page.keyboard.press("ControlOrMeta+v")
