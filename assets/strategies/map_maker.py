# Example 3: draw a map, and keep it from run to run. Once it knows the goal, it takes the best way on its map.
Square = tuple[int, int]
WAYS = "nesw"
STEP = {"n": (0, 1), "e": (1, 0), "s": (0, -1), "w": (-1, 0)}
exits: dict[Square, dict[str, Square]] = {}  # for each square that it has stood on: where each way leads
goal = (-1, -1)  # not yet known


def ask(command: str) -> str:
    print(command)
    return input()


def where() -> tuple[Square, str]:
    x, y, facing = ask("whereAmI").split()
    return (int(x), int(y)), facing


def look_round(square: Square, facing: str) -> None:
    exits[square] = {}
    for turns, side in enumerate(["wallFront", "wallRight", "wallBack", "wallLeft"]):
        way = WAYS[(WAYS.index(facing) + turns) % 4]
        if ask(side) == "false":
            exits[square][way] = (square[0] + STEP[way][0], square[1] + STEP[way][1])
        else:
            print("setWall", *square, way)
    print("setColor", *square, "B")


def first_steps(square: Square) -> dict[Square, str]:
    """Spread out like water. Gives each square that the map can reach, nearest first, and how to set off for it."""
    found, queue = {square: ""}, [square]
    for here in queue:
        if here not in exits and goal == (-1, -1):  # while it searches, the nearest new square will do
            break
        for way, there in exits.get(here, {}).items():
            if there not in found:
                found[there] = found[here] or way
                queue.append(there)
    return found


while True:
    if ask("wasReset") == "true":
        goal = where()[0]
        print("setColor", *goal, "g")
        ask("ackReset")
    square, facing = where()
    look_round(square, facing)
    ways = first_steps(square)
    unseen = [place for place in ways if place not in exits]
    if goal not in ways and not unseen:  # a wall must have been moved, so begin a new map
        exits.clear()
        continue
    way = ways.get(goal) or ways[unseen[0]]
    for _ in range((WAYS.index(way) - WAYS.index(facing)) % 4):
        ask("turnRight")
    ask("moveForward")
