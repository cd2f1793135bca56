"""How people say that they choose a move, set one aside, or change their minds.

The patterns are for the text that `mentions.marked` gives. What chooses a move is listed in full, so that
any other wording chooses nothing: "AS is too valuable" names one legal move, and does not play it.
"""

import re

from briscola_env.game.answers.markup import FINAL, ITEM
from briscola_env.game.answers.mentions import MOVE

_OPENERS = (
    "(?:(?:so|therefore|thus|hence|ok|okay|alright|well|sure|yes|no|wait|actually|sorry|oops|now|instead"
    "|finally|overall|ultimately|in the end|(?:in )?conclusion|on second thoughts?|on reflection|correction"
    "|i mean|i (?:think|believe)(?: that)?|quindi|allora|entonces)[,:]? ){0,3}"
)
_GROUNDS = (
    r"(?:since|because|as|given|based on|considering|with|to|in order to|(?:in|for) this|here"
    r"|looking at|having|rather than|instead of|although|though|while|i (?:won't|will not|don't)"
    r"|after (?:some |careful )?(?:\w+ing|thought|consideration)|all things considered)\b.*, "
)
CONCLUSION = re.compile(r"\b(?:so|therefore|thus|hence|but),? ")
_CLAUSE = rf"(?:^(?:{ITEM} )?|{CONCLUSION.pattern}|^{_GROUNDS}|(?:;| -) ){_OPENERS}"

_I = (
    "(?:i(?:'ll|'d| will| would| shall| should| must|(?:'m| am)(?: going to)?|(?:'ve| have) chosen)?"
    "|let's|we(?:'ll| will| should)|you should|it(?: is|'s) best)"
    "(?: (?:just|now|simply|definitely|therefore))?"
    "(?:(?:'ve| have)? (?:want|like|decided?|chose|have|need) to| to)?"
)
_PLAY = (
    "(?:(?:play|discard)(?:ing)?|lead(?:ing)?(?: with)?|throw(?:ing)?(?: away)?|dump|drop|choose(?: to)?"
    "|recommend|suggest|pick|select|use|make|go(?:ing)? (?:with|for)|opt (?:for|to)|(?:put|lay) down"
    "|(?:(?:take|win) (?:it|the trick|this trick)|respond|answer|follow|trump|open) with)"
)
_KEEP = rf"(?:keep|save|hold(?: on to| onto| back)?) (?:the |my )?(?:{MOVE}|\w+)(?: for later)?,? and "
_THE = r"(?:(?:the|my|a|card|move|trump|il|la|el):? |l'|\(){0,3}"
_PLAYING = rf"(?:{_I} |to )?(?:{_PLAY}:? ){{0,2}}{_THE}"
_BEST = "(?:best|optimal|right|correct|safest|smartest|chosen|selected|recommended|final)"
_NOUN = "(?:move|answer|choice|action|decision|play|pick|response|mossa|risposta|jugada|respuesta)"
_LABEL = (
    rf"(?:here is |here's )?(?:my |the )?(?:(?:{_BEST} )?(?:(?:legal )?{_NOUN}|card to play)"
    r"|(?:card|move) i(?:'ll| will)? (?:play|choose)"
    rf"|{_BEST} (?:option|bid|call)|(?:chosen |selected )?card(?=:))"
    r"(?: here| now| for me| to (?:play|make)| (?:in|for) this \w+){0,2}"
)

# What stands before a move that is chosen, from the firmest way to the least firm.
AS_FINAL = re.compile(rf"{FINAL} +(?:{_LABEL}(?: is|:) )?{_PLAYING}$")
LABELLED = re.compile(rf"{_CLAUSE}{_LABEL}(?: (?:is|will be|would be):?|:| [=-]) {_PLAYING}$")
SAID = re.compile(
    rf"{_CLAUSE}(?:{_I} (?:{_KEEP})?(?:{_PLAY}:? ){{0,2}}|(?:gioco|scelgo|butto|juego|elijo|tiro) ){_THE}$"
)
BARE = re.compile(
    rf"(?:^|(?!but){CONCLUSION.pattern}|^too \w+ to {MOVE}(?:[,;:]| -) )"
    rf"{_OPENERS}(?:{_KEEP})?(?:{_PLAY} )?{_THE}$"
)
WHICH_MOVE = r"\b(?:what|which)(?: card| move)? (?:should|do|will) i (?:play|do|make)\?"
# What stands on each side of one that is chosen by what follows it.
BEFORE_PRAISE = re.compile(rf"{_CLAUSE}(?:playing )?{_THE}$")
PRAISE = re.compile(
    rf" (?:it is|is (?:my (?:{_BEST} )?{_NOUN}|(?:the )?{_BEST}(?: {_NOUN}| option| card to play)?))\b"
)

# What may follow a move that is chosen, and what leaves it open.
REASON = re.compile(r"\b(?:because|since|as|so that|which|explanation|reason|reasoning|rationale|why)\b")
ENDS_WELL = re.compile(
    r"$| ?[^\w\s]| (?:because|since|as|to|so|and|which|now|here|instead|rather than|over|from my hand"
    r"|on (?:it|this)|(?:for |in )?this (?:trick|turn|time|round)|for (?:now|\d+ points)"
    r"|is my|perche|porque)\b"
)
NOTHING_MORE = re.compile(r"(?: ?\([^()]*\))?\W*$")
ITS_PURPOSE = re.compile(r"[ ,:-]*(?:because|since|to|instead of|rather than|(?:it |this )?(?:takes|wins))\b")
ONE_OF_SEVERAL = re.compile(
    rf"\W*?(?:and (?:also )?)?{_THE}{MOVE}|\W*(?:or|o|if|unless)\b| ?[/-] ?\d+\W*$"
    rf"|.*\b(?:or|otherwise|else|maybe|perhaps|possibly|alternatively)\b.*{MOVE}"
)
QUALIFIED = re.compile(r"\b(?:but|if|unless|otherwise|however|though|although|except|to (?:keep|save)$)\b")
SUPPOSED = re.compile(
    r"\b(?:if|unless|suppose|supposing|assuming|imagine|whether|scenario|example|for instance"
    r"|not sure|doubt)\b"
    rf"|\b(?:maybe|perhaps|could|might|such as|format|form|say|says|said|write|wrote)\b[^,{MOVE[1:-1]}]*$"
    rf"|(?:\blike|\w's) +{FINAL}"
)
ANOTHER_TIME = re.compile(
    r"\b(?:when|once|later|next|earlier|previous|last|after that|afterwards|(?<!this )case|option \w\b)\b"
)

# What tells why a move that is not chosen was named.
REFUSED = re.compile(rf"(?:\bnot|n't|\bnever|\bcannot|\bavoid) +(?:{FINAL} )?(?:want to )?{_PLAYING}$")
KEPT = re.compile(
    rf"\b(?:keep|sav|hold|preserv|protect|wast|risk|los|instead of|than|over)\w* (?:on ?to )?{_PLAYING}$"
)
SET_ASIDE = re.compile(
    r" (?:(?:is|are|would be) (?:too|worth|worse|a waste|a mistake)|would (?:lose|waste)|for later|stays)\b"
)
SWITCHED_TO = re.compile(
    rf"(?:\b(?:edit|update|better|instead|rather|prefer|make (?:that|it)|(?:switch|chang)\w* (?:\w+ )?to)"
    rf"[:,]? |{FINAL} +){_PLAYING}$"
)
PREFERRED = re.compile(r" (?:instead(?! of)|(?:is|would be|seems|looks) (?:\w+ )?(?:better|safer|best))\b")

# What undoes a choice that came before it.
CHANGE_OF_MIND = re.compile(
    r"[\n.,;:!?(-] ?(?:(?:but|oh|hm+),? )?(?:(?:no|nope|wrong|sorry)(?! \w)|wait(?! for)|actually|oops"
    r"|hold on|correction|i meant?|or rather|anzi)\b|(?:\n|[.!?] )(?:or|alternatively)\b"
    r"|\b(?:second thoughts?|on reflection|scratch that|never mind|changed? my (?:mind|answer)"
    r"|take that back|reconsider|rethink|just kidding)"
)
DISOWNED = re.compile(
    r"\b(?:that|this|it|which)(?: is|'s| was| would be) "
    r"(?:wrong|bad|illegal|a mistake|a blunder|not (?:right|legal|my))"
)
STILL_THINKING = re.compile(
    r"\b(?:hm+|let me(?! know)|let's (?:see|think|check|consider)|however|other hand)\b"
)
DOUBT = re.compile(r"\b(?:but|too|bad|poor|worse|worst|wrong|risky|mistake|waste\w*|loses|keep it|save it)\b")
CUT_OFF = re.compile(
    r"(?:[,:(-]|\.\.\.|\b(?:and|but|or|then|so|if|the|a|to|because|i|he|she|they|is|would))$"
)
