"""The card game on lists and text, sharing no code with the library."""

ROWS = {
    color: [f"{color}{n}" for n in (range(2, 13) if color in "RY" else range(12, 1, -1))]
    for color in "RYGB"
}
PLACES = ["first", "second", "third", "fourth"]


class PlainCards:
    def __init__(self, players, first_player, ending, jokers):
        self.players, self.active, self.ending = players, first_player, ending
        self.pile = [f"{c}{n}" for c in "RYGB" + "J" * jokers for n in range(2, 13)]
        self.hands = [[] for _ in range(players)]
        self.crosses = [{color: [] for color in ROWS} for _ in range(players)]
        self.penalties = [0] * players
        self.display, self.played, self.top, self.reason = [], [], None, None
        self.script = self.game()
        self.offers = next(self.script)

    def play(self, actor, text):
        try:
            self.offers = self.script.send((actor, text))
        except StopIteration:
            self.offers = {}

    def game(self):
        """Yield each actor's legal texts, and be sent the move."""
        for nth in range(4 * self.players):
            self.hands[(self.active + nth) % self.players].append((yield from self.draw()))
        for _ in range(4):
            self.display.append((yield from self.draw()))
        self.top = yield from self.draw()
        while True:
            yield from self.take()
            crossed = yield from self.number()
            if not (self.ending == "immediate" and self.two_locks()):
                crossed |= yield from self.cards()
                self.penalties[self.active] += not crossed
            if self.two_locks() or 4 in self.penalties:
                self.reason = "rows-locked" if self.two_locks() else "penalties"
                return
            self.active = (self.active + 1) % self.players

    def draw(self):
        if not self.pile:
            self.pile, self.played = self.played, []
        _, text = yield {"chance": {f"draw {card}" for card in self.pile}}
        self.pile.remove(text[5:])
        return text[5:]

    def take(self):
        hand = self.hands[self.active]
        while len(hand) < 5:
            _, text = yield {self.active: {f"take {p}" for p in PLACES[: len(self.display)]}}
            hand.append(self.display.pop(PLACES.index(text[5:])))
        while len(self.display) < 4:
            self.display.append(self.top)
            self.top = yield from self.draw()

    def number(self):
        cells = [color + self.top[1:] for color in ROWS]
        offers = {
            seat: {"pass", *(cell for cell in cells if self.fits(seat, cell))}
            for seat in range(self.players)
        }
        crossed = False
        while offers:
            seat, text = yield offers
            del offers[seat]
            if text != "pass":
                self.crosses[seat][text[0]].append(text)
                crossed |= seat == self.active
        return crossed

    def cards(self):
        seat, hand, laid, run = self.active, self.hands[self.active], [], []
        while True:
            colors = {each[0] for each in laid + run} - {"J"}
            cells = {color + card[1:] for color in colors or ROWS for card in laid}
            offers = {cell for cell in cells if self.fits(seat, cell) and is_run([*run, cell])}
            if run and not offers:
                break
            if not run and len(laid) < 3:
                offers |= {f"play {c}" for c in hand if len((colors | {c[0]}) - {"J"}) < 2}
            _, text = yield {seat: offers | ({"pass"} if laid else set())}
            if text == "pass":
                break
            if text.startswith("play"):
                hand.remove(text[5:])
                laid.append(text[5:])
            else:
                run.append(text)
                self.crosses[seat][text[0]].append(text)
        self.played += laid
        return bool(run)

    def fits(self, seat, cell):
        row, mine = ROWS[cell[0]], self.crosses[seat][cell[0]]
        is_right = all(row.index(cell) > row.index(other) for other in mine)
        return is_right and (cell != row[-1] or len(mine) >= 5)

    def two_locks(self):
        return any(sum(ROWS[c][-1] in sheet[c] for c in ROWS) >= 2 for sheet in self.crosses)

    def scores(self):
        return [
            sum(sum(range(len(sheet[c]) + (ROWS[c][-1] in sheet[c]) + 1)) for c in ROWS) - 5 * taken
            for sheet, taken in zip(self.crosses, self.penalties, strict=True)
        ]


def is_run(cells):
    row = ROWS[cells[0][0]]
    span = row[row.index(cells[0]) : row.index(cells[-1]) + 1]
    return len([cell for cell in span if cell not in cells]) <= 1
