"""A program of the lowest priority that reads a rule set, and prints the edge after each change of one option."""

import json
import os
import sys

from payouts import odds, read_rules

if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(19)
    changes = odds.changes(read_rules(json.load(sys.stdin)))
    json.dump([(label, odds.analyse(rules).edge_percent) for label, rules in changes], sys.stdout)
