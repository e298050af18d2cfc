"""How long and from which seed the fuzzers run: FUZZ_TIMES multiplies their examples, and FUZZ_SEED changes them."""

import os

import hypothesis

TIMES, SEED = int(os.environ.get("FUZZ_TIMES", "1")), int(os.environ.get("FUZZ_SEED", "1"))


def fuzz(examples, **options):
    def decorate(test):
        settings = hypothesis.settings(max_examples=examples * TIMES, derandomize=False, **options)
        return hypothesis.seed(SEED)(settings(test))

    return decorate
