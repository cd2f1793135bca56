"""What `help` and `rules` print at the terminal table."""

_IN_BOTH_GAMES = """\
[bold]cards[/]     the cards not played yet (c)
[bold]review[/]    where the last finished hand was won or lost (r)
[bold]replay[/]    that hand trick by trick, with all cards open
[bold]rules[/]     how to play, and some tips
[bold]quit[/]      leave the table (q)
Hint, undo, and cards on your own turn mark the match as assisted."""

_CARDS = """\
[bold]Cards[/], strongest first: A (asso) 11 points, 3 (tre) 10, K (re) 4,
Q (cavallo) 3, J (fante) 2, then 7 6 5 4 2, worth nothing."""

COMMANDS = f"""\
[bold]1 2 3[/]     play the card in that place; or type it: AS, 3h, asso di spade
[bold]x2 x7[/]     swap the trump 2 or 7 for the face-up card, when it is offered
[bold]hint[/]      each card's chance of winning the hand, and why (h)
[bold]undo[/]      take back your last move, until someone draws (u)
{_IN_BOTH_GAMES}"""

RULES = f"""\
{_CARDS}
[bold]Tricks.[/] The face-up card's suit is the trump, the briscola. Play any card:
nobody has to follow suit. The highest trump takes the trick, or else the
highest card of the suit led. The taker draws first, and leads.
[bold]Winning.[/] 61 of the 120 points win a hand, and 60-60 is replayed. With four
players, partners sit opposite and pool their points, without signals. If they
show their cards, each sees the other's once the stock is gone.
[bold]The exchange[/], if it is on. Before leading, while the stock lasts, swap the
trump 2 for the face-up card, or the trump 7 for one that is worth points.
[bold]Tips.[/] Take aces and threes with low trumps. Keep high trumps off empty
tricks. Give points to a partner who is safely ahead. Track the top cards:
a two-player ending can be counted exactly."""

CHIAMATA_COMMANDS = f"""\
[bold]pass[/]      leave the auction (p)
[bold]bid K[/]     bid a rank, or the 2 with a target: bid 2 at 65
[bold]call H[/]    name the briscola, once the auction is yours: D H C S, or coppe
[bold]1 to 8[/]    play the card in that place; or type it: AS, 3h, asso di spade
[bold]hint[/]      the game points that you may expect of each move (h)
[bold]undo[/]      take back your last move, but not the called card's fall (u)
{_IN_BOTH_GAMES}"""

CHIAMATA_RULES = f"""\
{_CARDS}
[bold]The auction.[/] Five players get eight cards each. In turn each passes for
good, or bids a weaker rank than the last. After the 2 come higher targets, up
to 120; otherwise the target is 61. If all pass, the hand is thrown in.
[bold]The call.[/] The last bidder names the briscola. Whoever holds its card of
the rank bid is the caller's secret partner. A caller who holds it is alone.
[bold]Tricks.[/] Play any card: nobody has to follow suit. The highest trump takes
the trick, or else the highest card of the suit led. The taker leads.
[bold]Game points.[/] If caller and partner reach the target, they get +2 and +1,
or a lone caller +4, and the others -1. If not, the signs turn. A target from
71 doubles them, from 81 triples them, and so on. All 120 points double again."""
