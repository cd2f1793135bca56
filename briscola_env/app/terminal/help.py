"""What `help` and `rules` print at the terminal table."""

COMMANDS = """\
[bold]1 2 3[/]     play the card in that place; or type it: AS, 3h, asso di spade
[bold]x2 x7[/]     swap the trump 2 or 7 for the face-up card, when it is offered
[bold]hint[/]      each card's chance of winning the hand, and why (h)
[bold]undo[/]      take back your last move, until someone draws (u)
[bold]cards[/]     the cards not played yet (c)
[bold]review[/]    where the last finished hand was won or lost (r)
[bold]replay[/]    that hand trick by trick, with all cards open
[bold]rules[/]     how to play, and some tips
[bold]quit[/]      leave the table (q)
Hint, undo, and cards on your own turn mark the match as assisted."""

RULES = """\
[bold]Cards[/], strongest first: A (asso) 11 points, 3 (tre) 10, K (re) 4,
Q (cavallo) 3, J (fante) 2, then 7 6 5 4 2, worth nothing.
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
