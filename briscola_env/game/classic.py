"""Classic Briscola as a `variants.Rules`."""

from briscola_env.game import cards, read, rules, worlds

NUM_ACTIONS, LONGEST_HAND = cards.NUM_ACTIONS, rules.LONGEST_HAND
STATE_SIZE, VIEW_SIZE, MOVES, DECK = rules.STATE_SIZE, rules.VIEW_SIZE, rules.MOVES, rules.DECK
BUSY_CELLS = rules.NUM_MOVES, rules.WINS_NEEDED
cell_drawn_next = rules.cell_drawn_next

start, restart, deal = rules.start, rules.restart, rules.deal
on_turn, legal_actions, play, move = rules.on_turn, rules.legal_actions, rules.play, read.move
hand_over, episode_over, standing = rules.hand_over, rules.episode_over, rules.standing
points_for, points_against, return_for = read.points_for, read.points_against, read.return_for
copy_view, rewind, draw_deck = rules.copy_view, rules.rewind, worlds.draw_deck
