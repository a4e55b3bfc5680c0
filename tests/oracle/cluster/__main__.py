"""The far end of the sandbox's pipe: reads its settings, then answers trials until the pipe closes."""

import pickle
import sys
import traceback

from oracle.cluster.cluster import Cluster


def answer(action):
    try:
        reply = (action(), None)
    except Exception:
        reply = (None, traceback.format_exc())
    pickle.dump(reply, sys.stdout.buffer)
    sys.stdout.buffer.flush()


def main():
    cluster = Cluster(*pickle.load(sys.stdin.buffer))
    answer(cluster.start)
    while sys.stdin.buffer.peek(1):
        answer(lambda: cluster.run(pickle.load(sys.stdin.buffer)))


main()
