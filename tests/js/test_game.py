"""JavaScript's `Game`, against Python's."""

import json
import re
from collections import Counter

import pytest
from in_javascript import CHECKOUT, in_node

from briscola_env import Game, action_text, parse_action, replay
from briscola_env.game.cards import texts
from briscola_env.game.match import Match
from briscola_env.game.options import Options
from briscola_env.game.replay import from_record

RECORD = json.loads((CHECKOUT / "tests/samples/record-v1.json").read_text())  # a draw, then a win
FIRST, SECOND = RECORD["hands"]
TABLES = [
    {"numPlayers": players, "trumpExchange": exchange, "bestOf": best_of}
    for players in (2, 4)
    for exchange in (False, True)
    for best_of in (None, 1, 3, 5)
]

# Its moves vary with the count, and it favours exchanges.
PLAY_ALL = """
    const standing = (game, seats) => {
      const { turn, over, legalMoves, returns, wins, scores } = game;
      const views = Array.from({ length: seats }, (_, seat) => game.view(seat));
      return { turn, over, legalMoves, returns, wins, scores, views };
    };
    return given.map((options) => {
      const game = new Game(options), steps = [], tricks = [];
      for (let count = options.seed; !game.over; count++) {
        steps.push(standing(game, options.numPlayers));
        const legal = game.legalMoves, exchange = count % 4 && legal.findLast((move) => move[0] === "x");
        tricks.push(game.play(exchange || legal[count % 7 % legal.length]));
      }
      return { steps: [...steps, standing(game, options.numPlayers)], tricks, record: game.record() };
    });"""


def standing(match, scores):
    return {
        "turn": match.turn,
        "over": match.over,
        "legalMoves": texts(match.legal_actions),
        "returns": list(match.returns),
        "wins": list(match.wins),
        "scores": scores,
        "views": [match.view(seat).to_dict() for seat in range(match.options.num_players)],
    }


def play_a_move(match, move):
    """The trick that the move completes, if any."""
    before, seats = match.view(match.turn), match.options.num_players
    points, held = sum(match.points), [match.view(seat).hand for seat in range(seats)]
    match.play(parse_action(move))
    if len(before.trick) < seats - 1:
        return None
    cards, points = [*texts(before.trick), move], sum(match.points) - points
    drawers = [] if match.hand_over else [(match.turn + step) % seats for step in range(seats)]
    drawn = [
        {"seat": seat, "card": action_text(card)}
        for seat in drawers
        for card in set(match.view(seat).hand) - set(held[seat])
    ]
    trick = {"leader": (before.seat + 1) % seats, "cards": cards, "winner": match.turn, "points": points}
    return trick | {"drawn": drawn, "score": list(match.points) if match.hand_over else None}


def test_every_seat_sees_what_it_sees_in_python_after_every_move():
    tables = [table | {"seed": seed} for seed, table in enumerate(TABLES * 3)]
    moves = Counter()
    for table, played in zip(tables, in_node(PLAY_ALL, tables), strict=True):
        steps, tricks, hands = iter(played["steps"]), iter(played["tricks"]), played["record"]["hands"]
        options = Options(table["numPlayers"], table["trumpExchange"], table["bestOf"])
        match, scores = Match(options, hands[0]["deck"], hands[0]["dealer"]), []
        for hand in hands:
            if scores:
                match.deal(hand["deck"])
            for move in hand["moves"]:
                assert next(steps) == standing(match, scores)
                trick, expected = next(tricks), play_a_move(match, move)
                if match.hand_over:  # nobody leads next to show who won it, but the scores do
                    expected["winner"] = trick["winner"]
                assert trick == expected
            scores.append(list(match.points))
            moves.update(hand["moves"])
        assert list(steps) == [standing(match, scores)]
        assert match.over
        assert played["record"] == match.record() == from_record(played["record"]).record()
    assert min(moves["x2"], moves["x7"]) > 5


def test_a_record_opens_where_it_stopped_and_a_drawn_hand_counts_for_nobody():
    arena = json.loads((CHECKOUT / "tests/samples/arena-records-2p.jsonl").read_text().splitlines()[0])
    one_deal = RECORD | {
        "options": RECORD["options"] | {"best_of": None, "variant": "classic"},
        "hands": [FIRST],
    }
    unfinished = RECORD | {"hands": [FIRST, SECOND | {"moves": SECOND["moves"][:7]}]}
    records = [RECORD, one_deal, unfinished, arena]
    body = """return given.map((record) => Game.fromRecord(record)).map((game) =>
        [game.record(), game.turn, game.returns, game.scores[0]]);"""
    *opened, between_hands = in_node(body, [*records, RECORD | {"hands": [FIRST]}])
    for record, game in zip(records, opened, strict=True):
        match = from_record(record)
        assert game[:3] == [match.record(), match.turn, list(match.returns)]
    record, *rest = between_hands
    assert rest == [1, [0, 0, 0, 0], [60, 60]]
    assert len(list(replay(record))) == 42
    assert record["hands"][1]["moves"] == []


def test_a_seed_sets_every_deal_and_a_deck_only_the_first():
    deck = [action_text(card) for card in range(40)]
    body = """return given.map((options) => {
        const game = new Game({ bestOf: 3, ...options });
        while (!game.over) game.play(game.legalMoves[0]);
        return game.record().hands;
    });"""
    tables = [{"seed": 1}, {"seed": 1}, {"seed": 2}, {}, {}, {"seed": 1, "deck": deck, "dealer": 1}]
    first, again, other, unseeded, unseeded_too, fixed = in_node(body, tables)
    assert first == again != other
    assert unseeded != unseeded_too
    assert (fixed[0]["deck"], fixed[0]["dealer"], fixed[1]["deck"]) == (deck, 1, first[1]["deck"])


def test_a_seed_deals_what_it_dealt_in_the_first_release():
    body = """const game = new Game({ bestOf: 5, seed: 7 });
        while (!game.over) game.play(game.legalMoves[0]);
        return game.record().hands.map(({ dealer, deck }) => [dealer, ...deck.slice(0, 2)].join(" "));"""
    assert in_node(body, None)[:3] == ["1 JH 2D", "0 QS 7H", "1 5H 2S"]


@pytest.mark.parametrize("seed", [7, None])
def test_a_copy_an_undo_and_a_record_leave_the_later_deals_as_they_were(seed):
    body = """
        const game = new Game({ bestOf: 5, trumpExchange: true, seed: given }), copies = [];
        const step = (game) => game.play(game.legalMoves.at(-1));
        const finished = (game) => {
          while (!game.over) step(game);
          return JSON.stringify(game.record());
        };
        for (; !game.over; step(game)) copies.push(game.copy());
        const whole = finished(game), wrong = [];
        const standing = (game) => JSON.stringify([game.record(), game.view(0), game.wins, game.legalMoves]);
        const reopened = Game.fromRecord(game.record());
        copies.toReversed().forEach((copy, index) => {
          for (const twin of [game, reopened]) {
            const move = twin.undo();
            if (move !== copy.legalMoves.at(-1) || standing(twin) !== standing(copy)) wrong.push(index);
          }
          if (index % 13) return;
          const twins = [game.copy(), reopened.copy(), copy];
          if (given !== null) twins.push(Game.fromRecord(copy.record(), { seed: given }));
          if (twins.some((twin) => finished(twin) !== whole)) wrong.push(index);
        });
        return [copies.length, wrong, game.canUndo, await refusal(() => game.undo())];"""
    moves, *rest = in_node(body, seed)
    assert moves >= 120
    assert rest == [[], False, "there is no move to undo"]


def test_a_value_of_any_kind_is_refused_as_a_move():
    body = """
        let deep = [];
        for (let depth = 0; depth < 1e5; depth++) deep = [deep];
        const odd = [Object.create(null), deep, Symbol(), 1n, { toString: 1 }, () => {}];
        const games = [new Game(), new chiamata.Game()];
        return Promise.all(games.flatMap((game) => odd.map((move) => refusal(() => game.play(move)))));"""
    assert ["must be an integer" in message for message in in_node(body, None)] == [True] * 12


def test_every_card_is_as_likely_in_every_place_and_every_seat_to_deal():
    body = """
        const [places, dealers] = [1600, 4].map((size) => Array(size).fill(0));
        for (let seed = 0; seed < 2000; seed++) {
          const [{ deck, dealer }] = new Game({ numPlayers: 4, seed }).record().hands;
          deck.forEach((card, place) => places[40 * given.indexOf(card) + place]++);
          dealers[dealer]++;
        }
        return [places, dealers];"""
    places, dealers = in_node(body, texts(range(40)))
    assert sum((count - 50) ** 2 / 50 for count in places) == pytest.approx(1560, abs=200)  # chi-squared
    assert dealers == pytest.approx([500] * 4, abs=70)


def test_neither_a_bad_move_nor_a_change_to_what_it_gave_changes_the_game():
    body = """
        const deck = [...given], game = new Game({ deck, dealer: 1 });
        const messages = [];
        for (const move of ["AS", "x2", "7B", null]) messages.push(await refusal(() => game.play(move)));
        messages.push(await refusal(() => game.view(2)));
        [deck, game.legalMoves, game.view(0).hand, game.record().hands[0].deck].forEach((all) => all.pop());
        const after = [game.record(), game.view(0)];
        while (!game.over) game.play(game.legalMoves[0]);
        return [[...messages, await refusal(() => game.play(0))], ...after];"""
    messages, record, view = in_node(body, list(range(40)))
    causes = ["AS is illegal for seat 0, which may play 2D, 5D, 7D", "x2 is illegal", "'7B' is not a card"]
    causes += ["must be an integer, not null", "seat must be from 0 to 1", "the hand is over"]
    for message, cause in zip(messages, causes, strict=True):
        assert cause in message
    game = Game(deck=list(range(40)), dealer=1)
    assert (record, view) == (game.record(), game.view(0).to_dict())


def test_bad_options_and_records_are_refused_by_name():
    options = [
        ({"numPlayers": 3}, "must be 2 or 4, not 3"),
        ({"num_players": 4}, "unknown key 'num_players'; choose from numPlayers"),
        ({"variant": "chiamata", "numPlayers": 5}, "Briscola Chiamata"),
        ({"variant": "scopa"}, "the variant 'scopa'"),
        ({"trumpExchange": 1}, "trumpExchange must be true or false"),
        ({"bestOf": 2}, "bestOf must be 1, 3 or 5"),
        ({"partnersShow": True}, "partnersShow needs four players"),
        ({"seed": -1}, "seed must be from 0"),
        ({"dealer": 2}, "dealer must be from 0 to 1"),
        ({"deck": list(range(39))}, "all 40 cards, not 39"),
        ({"deck": [*range(39), 0]}, "deck has 2D twice"),
    ]
    records = [
        (None, "not a game record"),
        (RECORD | {"version": 2, "more": 1}, "version 2, newer than"),
        (RECORD | {"version": "1"}, "version must be an integer"),
        (Game(variant="chiamata").record(), "record is for Briscola Chiamata"),
        (RECORD | {"version": 2, "variant": "chiamata"}, "record is for Briscola Chiamata"),
        (RECORD | {"options": {"num_players": 4}}, "options lacks trump_exchange, best_of"),
        (RECORD | {"hands": []}, "has no hands"),
        (RECORD | {"hands": [FIRST] * 1001}, "at most 1000"),
        (RECORD | {"hands": [FIRST | {"moves": ["AS"]}]}, "hand 1 of the record: move 1: AS is illegal"),
        (RECORD | {"hands": [FIRST | {"moves": []}, SECOND]}, "hand 2 .* before is not finished"),
        (RECORD | {"hands": [FIRST, FIRST]}, "the deal passes to seat 0, not 3"),
        (RECORD | {"hands": [FIRST, SECOND, SECOND]}, "hand 3 .* the game is over"),
        (RECORD | {"hands": [SECOND | {"moves": [*SECOND["moves"], "AS"]}]}, "move 41: .* hand is over"),
    ]
    body = """return Promise.all([
        ...given[0].map(([options]) => refusal(() => new Game(options))),
        ...given[1].map(([record]) => refusal(() => Game.fromRecord(record))),
    ]);"""
    for message, (_, cause) in zip(in_node(body, [options, records]), options + records, strict=True):
        assert re.search(cause, message)
