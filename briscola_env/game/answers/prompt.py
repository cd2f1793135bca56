"""What a player that answers in text is asked."""

from briscola_env.game.english.variants import rules_text
from briscola_env.game.options import Options
from briscola_env.game.view import View

# It names no move, not even as an example, since a small model would copy that.
_HOW_TO_ANSWER = (
    'Choose one of your legal moves. You may think first. End your answer with "Final answer:" and that '
    "move, as it is written above."
)


def prompt_for(view: View, options: Options) -> str:
    """The rules come first, so that a server need read them only once."""
    return f"{rules_text(**options.keywords())}\n\n{view.describe()}\n\n{_HOW_TO_ANSWER}"
