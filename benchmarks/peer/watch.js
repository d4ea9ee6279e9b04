// Watch as a boardgame.io game: laying, placing, moving, the three endings and the score. Seat "0" is orange.
const { INVALID_MOVE } = require("boardgame.io/core");

const ROUNDS = 4;
const SIDE = 5;
const TILES = [..."OOOOPPPPKKKSSSBBBWWRRYYTG"].sort().join("");
const NAMES = [..."54321"].flatMap((rank) => [..."abcde"].map((file) => file + rank));
const DIRECTIONS = [[-1, 0], [0, -1], [0, 1], [1, 0]];

const rowOf = (square) => Math.floor(square / SIDE);
const touching = (a, b) => Math.abs(rowOf(a) - rowOf(b)) <= 1 && Math.abs((a % SIDE) - (b % SIDE)) <= 1;
const newRound = (starter) => ({ starter, layout: null, moves: [], tiles: 2 ** 25 - 1, winner: null, ending: null });
const toAct = (round) => (round.layout ? (round.starter + round.moves.length) % 2 : 1 - round.starter);

function stepsFrom(tiles, square) {
  const steps = [];
  for (const [down, right] of DIRECTIONS) {
    let [row, file] = [rowOf(square) + down, (square % SIDE) + right];
    for (; row >= 0 && row < SIDE && file >= 0 && file < SIDE; row += down, file += right) {
      if ((tiles >> (row * SIDE + file)) & 1) {
        steps.push(row * SIDE + file);
        break;
      }
    }
  }
  return steps;
}

function allowed({ layout, moves, tiles }, square) {
  if (moves.length === 0) return true;
  if (moves.length === 1) return layout[square] !== layout[moves[0]] && !touching(square, moves[0]);
  return stepsFrom(tiles, moves.at(-2)).includes(square);
}

function endingOf({ layout, moves, tiles }) {
  if (moves.length <= 2) return null;
  const [waiter, mover] = moves.slice(-2);
  if (mover === waiter) return "capture";
  if (layout[mover] === layout[waiter]) return "colour";
  return stepsFrom(tiles, waiter).length ? null : "blocked";
}

function layout({ G }, text) {
  const round = G.rounds.at(-1);
  const letters = text.replaceAll("/", "");
  if (round.layout || [...letters].sort().join("") !== TILES) return INVALID_MOVE;
  round.layout = letters;
}

function play({ G }, name) {
  const round = G.rounds.at(-1);
  const [square, seat] = [NAMES.indexOf(name), toAct(round)];
  if (!round.layout || square < 0 || !allowed(round, square)) return INVALID_MOVE;
  if (round.moves.length >= 2) round.tiles &= ~(1 << round.moves.at(-2));
  round.moves.push(square);
  round.ending = endingOf(round);
  if (!round.ending) return;
  round.winner = seat;
  G.totals[seat] += round.tiles.toString(2).replaceAll("0", "").length;
  if (G.rounds.length < ROUNDS) G.rounds.push(newRound(1 - round.starter));
}

const whoseTurn = ({ G }) => toAct(G.rounds.at(-1));

module.exports = {
  name: "watch",
  minPlayers: 2,
  maxPlayers: 2,
  disableUndo: true, // otherwise every state carries a second copy of the game
  setup: () => ({ rounds: [newRound(1)], totals: [0, 0] }),
  moves: { layout, play },
  turn: { maxMoves: 1, order: { first: whoseTurn, next: whoseTurn } },
  endIf: ({ G }) => (G.rounds.at(-1).ending ? { totals: G.totals } : undefined),
};
