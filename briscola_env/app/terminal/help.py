"""What `help` and `rules` print at the terminal table."""

from briscola_env.game.english.variants import rules_text
from briscola_env.game.options import Options

_IN_BOTH_GAMES = """\
[bold]cards[/]     the cards not played yet (c)
[bold]review[/]    where the last finished hand was won or lost (r)
[bold]replay[/]    that hand trick by trick, with all cards open
[bold]rules[/]     how to play, and some tips
[bold]quit[/]      leave the table (q)
Hint, undo, and cards on your own turn mark the match as assisted."""

COMMANDS = f"""\
[bold]1 2 3[/]     play the card in that place; or type it: AS, 3h, asso di spade
[bold]x2 x7[/]     swap the trump 2 or 7 for the face-up card, when it is offered
[bold]hint[/]      each card's chance of winning the hand, and why (h)
[bold]undo[/]      take back your last move, until someone draws (u)
{_IN_BOTH_GAMES}"""

TIPS = """\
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

CHIAMATA_TIPS = """\
[bold]Tips.[/] Bid when you are long and strong in one suit, and call that suit.
Watch who gives points to the caller's tricks: that may be the partner."""

_OTHER_PACKS = """\
[bold]Other packs.[/] D is denari or oros, H coppe or copas, C bastoni or bastos, and
S spade or espadas. Q is the cavallo or caballo, and J the fante or sota."""


def rules(options: Options, tips: str) -> str:
    return "\n\n".join([rules_text(**options.keywords()), _OTHER_PACKS, tips])
