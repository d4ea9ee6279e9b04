"""The same position in another form, worked out without the code that recognises it."""

from app.rules import Layout, Position, square_name


def _symmetries():
    rows = [list(range(start, start + 5)) for start in range(0, 25, 5)]
    for _ in range(4):
        rows = [list(row) for row in zip(*rows[::-1], strict=True)]
        yield [square for row in rows for square in row]
        yield [square for row in rows for square in row[::-1]]


SYMMETRIES = list(_symmetries())


def turned(position, symmetry):
    layout = Layout(tuple(position.layout[square] for square in symmetry))
    tiles = sum(position.has_tile(old) << new for new, old in enumerate(symmetry))
    return Position(layout, tuple(map(symmetry.index, position.moves)), tiles)


def recoloured(position):
    layout = Layout.parse(str(position.layout).translate(str.maketrans("OPKSBWRYTG", "POSBKRYWGT")))
    return Position(layout, position.moves, position.tiles)


def long_round(chance, moves=16):
    """A round that is still going after that many."""
    while True:
        position = Position(Layout.shuffled(chance))
        while quiet := [each for each in position.legal if each not in position.winning_now]:
            position = position.play(chance.choice(quiet))
            if len(position.moves) == moves:
                return position


def as_query(position):
    return {"layout": str(position.layout), "moves": ",".join(map(square_name, position.moves))}
