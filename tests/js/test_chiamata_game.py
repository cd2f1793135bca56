"""JavaScript's `Game` of Chiamata, against Python's."""

import re

from in_javascript import in_node

from briscola_env import Game, action_text, parse_action
from briscola_env.game.cards import ACTION_TEXTS, texts

# Some auctions are thrown in, and some go to the highest targets.
PLAY_ALL = """
    const standing = (game) => {
      const { turn, over, legalMoves, returns } = game;
      return { turn, over, legalMoves, returns, views: [0, 1, 2, 3, 4].map((seat) => game.view(seat)) };
    };
    return given.map((options, number) => {
      const game = new chiamata.Game(options), steps = [], tricks = [];
      for (let count = number; !game.over; count = (count * 31 + 7) % 1009) {
        steps.push(standing(game));
        const legal = game.legalMoves, reach = legal[0] === "pass" ? [1, 2, 4, 20][number % 4] : 8;
        tricks.push(game.play(legal[count % Math.min(reach, legal.length)]));
      }
      return { steps: [...steps, standing(game)], tricks, record: game.record() };
    });"""


def standing(game):
    views = [game.view(seat).to_dict() for seat in range(5)]
    moves, returns = texts(game.legal_actions), list(game.returns)
    return {"turn": game.turn, "over": game.over, "legalMoves": moves, "returns": returns, "views": views}


def play_a_move(game, move):
    """The trick that the move completes, if any, but for its winner."""
    before = game.view(game.turn)
    game.play(parse_action(move))
    if len(before.trick) < 4:
        return None
    points = sum(game.view(0).points) - sum(before.points)
    return {"leader": (before.seat + 1) % 5, "cards": [*texts(before.trick), move], "points": points}


def test_every_seat_sees_what_it_sees_in_python_after_every_move():
    results = set()
    for played in in_node(PLAY_ALL, [{"seed": seed} for seed in range(60)]):
        (hand,) = played["record"]["hands"]
        game = Game(variant="chiamata", deck=hand["deck"], dealer=hand["dealer"])
        for move, step, trick in zip(hand["moves"], played["steps"], played["tricks"], strict=False):
            assert step == standing(game)
            winner = trick and trick.pop("winner")
            assert trick == play_a_move(game, move)
            assert winner is None or game.over or winner == game.turn
        assert played["steps"][-1] == standing(game)
        assert (game.over, played["record"]) == (True, game.record())
        results.add(max(game.returns, key=abs))
    assert {0, 2, -2, -4} < results
    assert min(results) <= -12


def test_all_the_points_to_one_side_double_the_game_points():
    # Seat 0 holds the top eight spades, and draws the other two with its first lead.
    others = [30, 31, *range(30)]
    deck = [card for turn in range(8) for card in (39 - turn, *others[4 * turn : 4 * turn + 4])]
    game = Game(variant="chiamata", deck=deck, dealer=4)
    for move in ("bid 2 at 71", "pass", "pass", "pass", "pass", "call S"):
        game.play(parse_action(move))
    while not game.over:
        game.play(game.legal_actions[-1])
    assert in_node("return chiamata.Game.fromRecord(given).returns", game.record()) == [8, 4, -4, -4, -4]
    assert game.returns == (8, 4, -4, -4, -4)


def test_undo_and_copy_go_through_the_auction_and_the_tricks():
    body = """
        const game = new chiamata.Game({ seed: 3 }), copies = [];
        const standing = (it) => JSON.stringify([it.record(), it.view(0), it.legalMoves, it.returns]);
        while (!game.over) {
          copies.push([game.copy(), standing(game)]);
          game.play(game.legalMoves[copies.length < 4 ? 1 : 0]);
        }
        const reopened = chiamata.Game.fromRecord(game.record()), undone = [];
        const alike = copies.toReversed().map(([copy, then]) => {
          undone.unshift(reopened.undo());
          return standing(copy) === then && standing(reopened) === then;
        });
        return [alike, undone, game.view(0).moves, reopened.canUndo, await refusal(() => reopened.undo())];"""
    alike, undone, moves, *rest = in_node(body, None)
    assert alike == [True] * 48
    assert undone == moves
    assert rest == [False, "there is no move to undo"]


def test_the_actions_are_pythons_and_a_move_may_be_untidy():
    body = """const game = new chiamata.Game();
        for (const move of [" BID  k", 60, "Pass"]) game.play(move);
        return [chiamata.ACTIONS, game.view(0).moves];"""
    assert in_node(body, None) == [list(ACTION_TEXTS), ["bid K", action_text(60), "pass"]]


def test_bad_input_is_refused_by_name_and_changes_nothing():
    record = Game(variant="chiamata", seed=1, dealer=4).record()
    (hand,) = record["hands"]
    attempts = [
        ("game.play('AS')", "AS is illegal for seat 0: no card is played until"),
        ("game.play('bid 8')", "'bid 8' is not a move"),
        ("game.play(116)", "from 0 to 115"),
        ("game.view(5)", "seat must be from 0 to 4"),
        ("new chiamata.Game({ bestOf: 3 })", "unknown key 'bestOf'"),
        ("new chiamata.Game({ dealer: 5 })", "dealer must be from 0 to 4"),
        ("new chiamata.Game({ seed: -1 })", "seed must be from 0"),
        ("chiamata.checkView(new Game().view(0))", "view is for the classic game, which briscola.js plays"),
        ("chiamata.checkView({ ...game.view(0), num_players: 4 })", "num_players must be 5, not 4"),
        ("chiamata.checkView(null)", "must be an object"),
        ("chiamata.loadAgent('checkpoints/easy-2p.safetensors')", "checkpoint is for the classic game"),
        ("chiamata.loadAgent('checkpoints/easy-5p.safetensors', { worlds: 8 })", "unknown key 'worlds'"),
    ]
    records = [
        (Game().record(), "record is for the classic game"),
        (record | {"version": 2}, "version 2, newer than"),
        (record | {"hands": [hand, hand]}, "has one hand, not 2"),
        (record | {"hands": [hand | {"deck": None}]}, "hand 1 of the record: deck must be a list"),
        (record | {"hands": [hand | {"moves": ["bid K", "bid A"]}]}, "move 2: .* beyond the last"),
        (record | {"options": record["options"] | {"best_of": 3}}, "best_of must be null"),
    ]
    body = f"""
        const game = chiamata.Game.fromRecord(given.record);
        const attempts = [{", ".join(f"() => {code}" for code, _ in attempts)}];
        attempts.push(...given.records.map(([record]) => () => chiamata.Game.fromRecord(record)));
        return [await Promise.all(attempts.map(refusal)), game.record()];"""
    messages, after = in_node(body, {"record": record, "records": records})
    for message, (_, cause) in zip(messages, attempts + records, strict=True):
        assert re.search(cause, message)
    assert after == record
