"""Ids for the options of a ruling, which stay the same however the options are worded.

A reader's answer is stored under a key that is made from these ids. The oldest options are known
by the words that they first had, which are in the table below. Nobody sees those words, and
changing them would lose people's answers, so never edit the table.
"""

# ruff: noqa: E501

from collections.abc import Mapping

# Each line has a ruling and the number of its situation (or of its pots), and then the options.
_TABLE = """\
announcing 1|The high board, and any pairs|The high board, and any possible flush|The high board, and the best low draw
announcing 2|The low card, by rank and suit|Nothing: the players must find the low card|The low card, and who has a good low start
check-raise 1|The raise stands|{a} may only call or fold|It stands only if nobody objects
words-bind 1|{b} must raise to {two_bets}|It is a call: chips speak|{b} may choose again
words-bind 2|{a} has checked|{a} may bet, as nothing was said|{a} has folded
string-raise 1|It is a call|It is a raise to {two_bets}|The hand is dead
string-raise 2|{b} must raise to {two_bets}|It is a call, with change due|It is a raise to {bet_and_a_half}
oversized-chip 1|It is a call|It is a raise to {two_bets}|Ask {b} which was meant
show-order 1|{b} must show first|{a} must show first|{d} must show first
show-all-seven 1|{b} must show all seven to win anything|Five cards are enough for high|{b} can win high, but not low
show-all-seven 2|{b} takes the pot without showing|{b} must show all seven first|{b} takes half, unless there is a low to show
cards-speak 1|{best} wins high|{best} has given the hand up|{best} wins high only by noticing it
speak-up 1|Stop, and read the hands again|Go on: only those in the pot may object|Go on, unless {best} objects too
misdeal 1|Misdeal|Pass each hand back one seat|Play on: the cards are random anyway
misdeal 2|Misdeal|Deal {b} three cards now|Give the ante back, and play on
misdeal 3|Misdeal|Replace both, and play on|They play as they fall
late-misdeal 1|Too late: the hand is played|Misdeal|Misdeal, if most of the table agrees
late-misdeal 2|Too late: the hand is played|Misdeal|Misdeal, if most of the table agrees
exposed-down-card 1|It is the door card, and the third goes down|It is replaced, and becomes the burn|{b} chooses whether to keep it
exposed-down-card 2|Misdeal|They play as they lie|Two are turned down, and play goes on
exposed-down-card 3|The hand is dead, and the ante goes back|They play, and the third goes down|Both are replaced
wrong-bring-in 1|{b} takes it back, and {a} brings in|It stands, and {a} owes nothing|Misdeal
wrong-bring-in 2|{b} takes it back, and {a} brings in|It stands, and {a} owes nothing|Misdeal
absent-player 1|The hand is live|The hand is dead, and the ante stays in|The hand is dead, and the ante goes back
absent-player 2|{a} loses the ante and the bring-in|{a} loses only the ante|{a} loses nothing
picked-up-cards 1|{b} has folded|The call stands|{b} may call, but may not raise later
picked-up-cards 2|The hand is live|{b} has folded|The hand can win only high
fold-to-no-bet 1|Everyone, but {a}'s hand stays folded|Only {b}, {c} and {d}|Everyone, and {a}'s hand is live again
out-of-turn 1|{b} is held to the bet|{b} may fold, call or raise|{b}'s hand is dead
out-of-turn 2|{b} is held to the bet|{b} may fold, call or raise|{b}'s hand is dead
short-bet 1|Both make it up to {big}|The bet stays at {small} for this street|Both take their chips back, and start again
short-bet 2|{b} must call {big}|{b} may raise to {two_bets}|{b} may take the chips back, and fold
early-card 1|Shuffle it back, and later deal with no new burn|Set it aside, with one more for each other player|It plays, as long as nobody raises
last-card-up 1|The rest go down, and that player may declare all-in|Everyone gets theirs face up|That card is replaced
last-card-up 2|The rest go down, and that player may declare all-in|Everyone gets theirs face up|That card is replaced
pot-order 2|The main pot|The side pot
pot-order 3|The main pot|Side pot 1|Side pot 2
"""
_FIRST_WORDS = {name: ids for name, *ids in (line.split("|") for line in _TABLE.splitlines())}


def option_id(ruling: str, situation: int, option: int, cast: Mapping[str, str]) -> str:
    """An option that is not in the table is known by its place among the situation's options."""
    first_words = _FIRST_WORDS.get(f"{ruling} {situation}")
    return first_words[option].format_map(cast) if first_words else f"{ruling} {situation} {option}"
