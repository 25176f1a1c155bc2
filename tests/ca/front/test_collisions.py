from itertools import combinations_with_replacement, product
from random import Random

from alucc.ca.front.automaton import Rule
from alucc.ca.front.collisions import find_collision

STATES = 3


def random_rule(random, line):
    cells = list(product(range(random.randint(1, 3)), range(random.randint(1, 2))))
    reads = {
        at: frozenset(random.sample(range(STATES), random.choice([1, 1, 1, 2])))
        for at in cells
        if random.random() < 0.9
    }
    written = random.sample(cells, min(len(cells), random.choice([0, 1, 2, 2])))
    return Rule(line, "", reads, dict.fromkeys(written, 0), None)


def collide(first, second, dx, dy):
    if (first is second and not dx and not dy) or max(
        len(first.writes), len(second.writes)
    ) < 2:
        return False
    return any((x + dx, y + dy) in first.writes for x, y in second.writes) and all(
        allowed & first.reads.get((x + dx, y + dy), allowed)
        for (x, y), allowed in second.reads.items()
    )


def test_collisions_are_those_that_trying_every_overlap_finds():
    random, found = Random(1), 0
    for _ in range(1500):
        rules = [random_rule(random, line) for line in range(random.randint(1, 3))]
        collision = find_collision(rules, STATES)
        assert bool(collision) == any(
            collide(*pair, *offset)
            for pair in combinations_with_replacement(rules, 2)
            for offset in product(range(-2, 3), repeat=2)
        )
        if collision:
            assert collide(collision.first, collision.second, *collision.offset)
            found += 1
    assert 300 < found < 1200
