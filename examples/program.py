# A small program. Try it with: nertz simulate --program "python3 examples/program.py" medium
import json
import sys


def choose(view, seat, moves):
    """Returns the next command, or None to leave turning the stock and voting to the bot."""
    me = view["seats"][seat]
    wanted = [("type", "call"), ("card", me["nertz"]["top"]), ("type", "play"), ("card", me["waste"]["top"])]
    for key, value in wanted:
        for move in moves:
            if key in move and move[key] == value:
                return move
    return None


for line in sys.stdin:
    asked = json.loads(line)
    answer = choose(asked["view"], asked["seat"], asked["legalMoves"])
    print(json.dumps(answer), flush=True)  # without the flush, the answer stays in Python's buffer
