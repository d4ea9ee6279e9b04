"""The example match of the format, and ways to change it."""

LAYOUT = "OPKSB/WRYTG/OPKSB/WRYOP/OPKSB"
MOVES = "a1 c3 a2 c2 b2 b2"
RESULT = "pink wins 21 (capture)"
FORFEIT = "orange wins 25 (resigned)"
HEADER = "Watch record 1\nOrange: Ana\nPink: Ben\nDate: 2026-12-25\nRounds: 2\n"
FIRST = f"Round 1\nLayout: {LAYOUT}\nStarter: orange\nMoves: {MOVES}\nResult: {RESULT}\n"
SECOND = f"Round 2\nLayout: {LAYOUT}\nStarter: pink\nMoves: e5 a4\nResult: {FORFEIT}\n"
CLEAN = f"{HEADER}\n{FIRST}\n{SECOND}"

SPANISH = """Partida de Navidad
Naranja: Ana
Rosa: Ben
Fecha: viernes, 25 de diciembre de 2026
Número de rondas: dos

Ronda nº 1
Tablero:
O P K S B
W R Y T G
O P K S B
W R Y O P
O P K S B
Empieza: Ana
Jugadas: 1) a1-c3 2) a2-c2
3) b2-b2
Resultado: gana rosa 21 (captura)

2ª ronda
Tablero: igual
Sale Ben
Movimientos: E5, A4.
Resultado: Ben se rindió
"""


def changed(old: str, new: str, text: str = CLEAN) -> str:
    assert old in text
    return text.replace(old, new, 1)


def without(*labels: str, text: str = CLEAN) -> str:
    return "".join(line for line in text.splitlines(keepends=True) if not line.startswith(labels))
