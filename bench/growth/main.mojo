"""Does work that should be about linear, with each operation at its worst. Arguments: size, nanoseconds for each row."""

from std.sys import argv

import containers
import texts
from trial import Trial


def main() raises:
    var trial = Trial(atol(argv()[1]), atol(argv()[2]), 0, 0, 0, 0)
    texts.building(trial)
    texts.searching(trial)
    texts.walking(trial)
    texts.converting(trial)
    texts.files(trial)
    containers.lists(trial)
    containers.dictionaries(trial)
    containers.queues(trial)
