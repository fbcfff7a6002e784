"""Seeded hands near wins of every kind, with seen tiles, for the tests of the tables."""

from collections import Counter

import mjstats as mj
from mjstats.tiles.faces import FACE_NAMES
from mjstats.tiles.hand import read_tiles, write_tiles

# Complete hands, group by group. A group of three or four may be declared.
WINS = """
123m 456m 789m 234p 55s | 234m 234p 234s 678s 88p | 111m 111p 111s 789s 99p | 123p 123p 789s 789s 11z
555z 666z 123s 456s 77z | 555z 666z 777z 345p 22m | 111z 222z 333z 567s 44z | 111z 222z 333z 444z 55p
111z 222z 555z 666z 77z | 111m 999m 111p 999s 99p | 234s 234s 666s 666z 88s | 111p 234p 567p 999p 88p
123s 345s 789s 222z 11z | 222p 444p 777s 333z 88s | 123p 789p 123s 999s 11m | 345p 678p 234s 567s 33z
1111p 3333s 7777z 456p 22z | 2222p 5555s 2222z 9999s 44p | 222z 555z 345s 678s 99s | 123p 456p 777p 999p 22z
111p 999s 222z 777z 99m | 234p 345p 456s 666s 77s | 3333p 888p 4444s 678s 11z | 111s 222s 333s 777p 55p
11p 33p 44p 66p 77p 88p 99p | 11z 22z 33z 44z 55z 66z 77z | 22p 55p 77p 33s 44s 66s 88s
11s 11s 44s 99s 22z 55z 66z | 19m 19p 19s 12z 34z 56z 77z | 12p 34p 56p 78p 91p 23p 45p
12s 34s 56s 78s 9s 12z 35z 7z | 11m 99m 11p 99s 11z 33z 55z
"""
SHAPES = [win.split() for line in WINS.split("\n") for win in line.split("|") if win]


def names(kinds):
    return [FACE_NAMES[kind] for kind in kinds]


def random_position(rng, rules, number, *, must_discard, few_left):
    """A hand a few exchanges from the win `number`, and its situation. `few_left`: most tiles are seen."""
    rules = mj.load_rules(rules)
    wall = Counter({kind: 4 for kind in range(34) if rules.copies[kind]})
    groups = [read_tiles(group) for group in SHAPES[number % len(SHAPES)]]
    if rules.style == "taiwanese":
        unused = [kind for kind in wall if all(kind not in group for group in groups)]
        chows = [[t, t + 1, t + 2] for t in range(27) if t % 9 < 7 and {t, t + 1, t + 2} <= set(unused)]
        groups.append(rng.choice(rng.choice([chows, []]) or [[kind] * 3 for kind in unused]))
    wanted = {kind for group in groups for kind in group}
    declaring = rng.choice([0, 0, 0.3, 0.7, 1]) * (len(groups) <= 6)
    tiles, melds = [], ""
    for group in groups:
        may_claim = len(group) > 2 and (rules.record["chow_claims"] or len(set(group)) == 1)
        if Counter(group) <= wall and may_claim and rng.random() < max(declaring, (len(group) == 4) / 2):
            concealed = len(group) == 4 and rng.random() < 0.5
            group = group if concealed else group[: rng.choice([3, 4])]
            melds += ("({})" if concealed else "[{}]").format(write_tiles(group))
            wall -= Counter(group)
        else:
            tiles += group[:3]
    size = len(tiles) - (not must_discard)
    rng.shuffle(tiles)
    kept = Counter(tiles[: max(size - rng.choice([0, 1, 1, 2, 2, 3, 4]), 0)]) & wall
    wall -= kept
    tiles = list(kept.elements())
    near = [kind for kind in wall.elements() if rng.random() < 0.3 or kind in wanted]
    drawn = rng.sample(near, size - len(tiles))
    wall -= Counter(drawn)
    hidden = (lambda kind: 0.85 if kind in wanted else 0.12) if few_left else (lambda kind: 0.85)
    visible = [kind for kind in wall.elements() if rng.random() > hidden(kind)]
    flowers = rng.choice(["", "", "1f", "2f", "26f", "1234f"]) if rules.record["flowers"] else ""
    flowers += rng.choice(["", "", "", "1a", "23a"]) if getattr(rules, "animals", False) else ""
    situation = {"seat": rng.choice("ESWN"[: rules.players]), "visible": write_tiles(visible)}
    if rules.style != "classical":
        situation["prevailing"] = rng.choice("ES")
    return write_tiles(tiles + drawn) + melds + flowers, situation
