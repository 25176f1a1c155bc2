"""The most that a rules file may hold."""

MAX_STATES = 32
MAX_RADIUS = 3
MAX_PATTERN_SIDE = 7
MAX_RULES = 1000
MAX_PHASES = 1000
# With one line each for the edges and the neighborhood.
MAX_STATEMENTS = MAX_STATES + MAX_RULES + MAX_PHASES + 2
MAX_CONDITION_DEPTH = 100
MAX_OPERATIONS = 1_000_000
MAX_CHARACTERS = 2_000_000
# How often a phase may run in one step, the run that changes nothing included. It lets
# a flood fill the longest maze on a grid of 1,000 by 1,000.
MAX_REPEATS = 1_000_000
