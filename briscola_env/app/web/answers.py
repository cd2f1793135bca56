"""A match as one person is sent it: their own cards alone, at a table turned so that they are seat 0."""

from typing import Any

from briscola_env.app.web.roster import Roster
from briscola_env.app.web.store import DamagedMatch, StoredMatch
from briscola_env.game.options import Options

Json = dict[str, Any]


def summary(stored: StoredMatch, seat: int) -> Json:
    table, party = stored.table, stored.party
    options = table.options
    answer = {
        "id": stored.id,
        "started": stored.started,
        "variant": options.variant,
        "num_players": options.num_players,
        "trump_exchange": options.trump_exchange,
        "best_of": options.best_of,
        "partners_show": options.partners_show,
        "opponent": table.opponent,
        "partner": table.partner,
        "assisted": seat in table.assisted,
        "phase": table.phase_for(seat) if party.dealt else "waiting",
        **table.standing_for(seat),
        "hands_scored": len(table.scored_hands),
    }
    if party.shared:
        seats = seats_from(seat, options)
        answer["names"] = [person and person.name for person in map(party.people.get, seats)]
        # Numbered before the table is turned, so that each has one name on every friend's screen.
        numbers = {empty: number for number, empty in enumerate(sorted(set(seats) - set(party.people)), 1)}
        answer["bots"] = [numbers.get(other) for other in seats]
        hands = range(1, len(table.scored_hands) + 1)
        answer["stood_in"] = [len(stored.moves_made_for(seat, hand)) for hand in hands]
    return answer


def state(stored: StoredMatch, seat: int) -> Json:
    table = stored.table
    if not stored.party.dealt:
        return {**summary(stored, seat), "revision": stored.revision}
    return {
        **summary(stored, seat),
        "revision": stored.revision,
        "scene": table.scene_for(seat),
        "can_undo": not stored.party.shared and table.can_undo,
        **table.details_for(seat),
    }


def listed(stored: StoredMatch | DamagedMatch, owner: str, roster: Roster) -> Json:
    if isinstance(stored, DamagedMatch):
        return {"id": stored.id, "started": stored.started, "damaged": True}
    table, seat = stored.table, stored.seat_of(owner)
    numbers = range(1, len(table.scored_hands) + 1)
    figures = [stored.given_away.get((seat, hand)) for hand in numbers]
    needs_agents = len(table.people) < table.options.num_players
    return {
        **summary(stored, seat),
        **({"is_host": seat == stored.party.host} if stored.party.shared else {}),
        "results": table.results_for(seat),
        "given_away": [figure and figure.chance for figure in figures],
        "judged_by": [figure and figure.judge for figure in figures],
        "ended": [stored.ended.get(hand) for hand in numbers],
        "playable": not needs_agents
        or all(
            roster.plays(name, table.options.num_players) for name in (table.opponent, table.partner) if name
        ),
    }


def seats_from(seat: int, options: Options) -> list[int]:
    """Every seat in the order of play, this one first."""
    return [(seat + step) % options.num_players for step in range(options.num_players)]
