"""Decides whether a function is structured, by shrinking its graph to one block."""

import re

FUNCTION = re.compile(r"^define [^@]*@([^(]+)\(.*?\{\n(.*?)^\}", re.MULTILINE | re.DOTALL)
LABEL = re.compile(r'^("[^"]*"|[-\w.$]+):')
TARGET = re.compile(r'label %("[^"]*"|[-\w.$]+)')


def functions(module):
    """Each function's body, by name."""
    return dict(FUNCTION.findall(module))


def read_graph(body):
    """The successors of each reachable block. The entry comes first."""
    successors = {}
    block = None
    for line in body.splitlines():
        if label := LABEL.match(line):
            block = label[1]
        successors.setdefault(block, set()).update(TARGET.findall(line))

    reached = {}
    pending = [next(iter(successors))]
    while pending:
        block = pending.pop()
        if block not in reached:
            reached[block] = successors[block]
            pending.extend(successors[block])
    return reached


class Shrinker:
    def __init__(self, successors):
        self.successors = successors
        self.predecessors = {block: set() for block in successors}
        for block, targets in successors.items():
            for target in targets:
                self.predecessors[target].add(block)
        self.headers = set()

    def absorb(self, block, other):
        self.successors[block].remove(other)
        del self.predecessors[other]
        for target in self.successors.pop(other):
            self.predecessors[target].remove(other)
            self.predecessors[target].add(block)
            self.successors[block].add(target)

    def shrink(self, block):
        """Applies one rule at the block, if any fits."""
        targets = self.successors[block]
        if block in targets:  # do … while, whose header may have no second back edge
            if len(targets) != 2 or block in self.headers:
                return False
            self.headers.add(block)
            targets.remove(block)
            self.predecessors[block].remove(block)
            return True
        for other in targets:
            is_sequence = len(targets) == 1
            is_if = len(targets) == 2 and self.successors[other] == targets - {other}
            if self.predecessors[other] == {block} and (is_sequence or is_if):
                self.absorb(block, other)
                return True
        return False


def is_structured(body):
    """Whether it has only sequences, `if` without `else`, and loops that end in their one exit."""
    shrinker = Shrinker(read_graph(body))
    pending = list(shrinker.successors)
    while pending:
        block = pending.pop()
        if block in shrinker.successors and shrinker.shrink(block):
            pending += [*shrinker.predecessors[block], block]
    return list(shrinker.successors.values()) == [set()]


def is_reducible(body):
    """Whether every cycle has one entry: Hecht and Ullman's transformations leave one block."""
    shrinker = Shrinker(read_graph(body))
    pending = list(shrinker.successors)
    while pending:
        block = pending.pop()
        if block not in shrinker.successors:
            continue
        shrinker.successors[block].discard(block)
        shrinker.predecessors[block].discard(block)
        if len(shrinker.predecessors[block]) == 1:
            (above,) = shrinker.predecessors[block]
            pending += [above, *shrinker.successors[block]]
            shrinker.absorb(above, block)
    return len(shrinker.successors) == 1
