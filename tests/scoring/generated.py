"""Seeded winning hands in possible situations, drawn from small pools of tiles so that rare patterns occur.

A tile is its name, such as "5p". Nothing here comes from the package.
"""

import random
from collections import Counter
from dataclasses import dataclass, field

SEATS = "ESWN"
NUMBERS = [f"{rank}{suit}" for suit in "mps" for rank in range(1, 10)]
WINDS, DRAGONS = ["1z", "2z", "3z", "4z"], ["5z", "6z", "7z"]
HONOURS = WINDS + DRAGONS
TILES = NUMBERS + HONOURS
TERMINALS = [tile for tile in NUMBERS if tile[0] in "19"]
GREENS = ["2s", "3s", "4s", "6s", "8s", "6z"]


def run_from(tile):
    return [f"{int(tile[0]) + step}{tile[1]}" for step in range(3)]


@dataclass
class Win:
    concealed: list  # with the winning tile
    melds: list  # (tiles, whether it was claimed)
    winning_tile: str = ""
    flowers: list = field(default_factory=list)  # numbers from 1 to 8
    reds: list = field(default_factory=list)  # the suits in which one of the hand's fives is red
    how: dict = field(default_factory=dict)  # the other keywords of `score`; indicators are lists
    animals: list = field(default_factory=list)  # numbers from 1 to 4

    @property
    def tiles(self):
        return self.concealed + [tile for tiles, _ in self.melds for tile in tiles]

    @property
    def closed(self):
        return not any(claimed for _, claimed in self.melds)

    @property
    def text(self):
        sets = [("[{}]" if claimed else "({})").format("".join(tiles)) for tiles, claimed in self.melds]
        text = "".join(self.concealed + sets + [f"{flower}f" for flower in self.flowers])
        text += "".join(f"{animal}a" for animal in self.animals)
        for suit in self.reds:
            text = text.replace(f"5{suit}", f"0{suit}", 1)
        return text

    @property
    def keywords(self):
        how = {key: "".join(value) if isinstance(value, list) else value for key, value in self.how.items()}
        return {"winning_tile": self.winning_tile} | how


def generate_wins(rules, count, seed):
    """Wins that are complete under `rules`, but for a few special shapes that the rules may not have."""
    rng = random.Random(seed)
    removed = {"2-8": "2345678", "suit": "123456789"}.get(getattr(rules, "removed", ""), "")
    if rules.preset == "riichi_3p":
        removed = "2345678"
    in_play = [tile for tile in TILES if tile[1] != "m" or tile[0] not in removed]
    while count:
        win = _special(rng, rules, in_play) if rng.random() < 0.12 else _standard(rng, rules, in_play)
        if win and set(win.tiles) <= set(in_play) and max(Counter(win.tiles).values()) <= 4:
            win.winning_tile = rng.choice(win.concealed)
            _add_situation(rng, rules, win, in_play)
            count -= 1
            yield win


def _pool(rng, in_play):
    suit, low = rng.choice("mps"), rng.randint(1, 7)
    one_suit = [tile for tile in NUMBERS if tile[1] == suit]
    pools = [
        *(TILES, TILES, NUMBERS, one_suit, one_suit, one_suit[low - 1 : low + 4], one_suit + HONOURS),
        *(HONOURS, WINDS + one_suit[:3], DRAGONS + one_suit[:3], TERMINALS, TERMINALS + HONOURS, GREENS),
        [tile for tile in NUMBERS if low <= int(tile[0]) <= low + 2],
        [tile for tile in NUMBERS if int(tile[0]) == low] + DRAGONS[:2],
        [tile for tile in NUMBERS if tile[0] in "123789"] + HONOURS[low:],
    ]
    return [tile for tile in rng.choice(pools) if tile in in_play]


def _standard(rng, rules, in_play):
    pool = _pool(rng, in_play)
    if not pool:
        return None
    runs = [run_from(tile) for tile in pool if tile[1] != "z" and set(run_from(tile)) <= set(pool)]
    chow_chance, claim_chance = rng.choice([0, 0.5, 0.8, 1]), rng.choice([0, 0, 0.4, 1])
    kong_chance = rng.choice([0, 0, 0.2, 0.9])
    claims_chows = getattr(rules, "chow_claims", rules.players == 4)
    win = Win([rng.choice(pool)] * 2, [])
    for _ in range(5 if rules.style == "taiwanese" else 4):
        claimed = rng.random() < claim_chance
        unused = [tile for tile in pool if win.tiles.count(tile) <= 1] or pool
        if runs and rng.random() < chow_chance:
            tiles, claimed = rng.choice(runs), claimed and claims_chows
        else:
            tiles = [rng.choice(unused)] * (4 if rng.random() < kong_chance else 3)
        if claimed or len(tiles) == 4:
            win.melds.append((tiles, claimed))
        else:
            win.concealed += tiles
    return win


def _special(rng, rules, in_play):
    pool, suit = _pool(rng, in_play), rng.choice("mps")
    if len(pool) < 4:
        return None
    pairs = 2 * (rng.sample(pool, 7) if len(pool) >= 7 and rng.random() < 0.7 else rng.sample(pool * 2, 7))
    if rules.style == "taiwanese":
        return Win(pairs + [rng.choice(pool)] * 3, [])

    def suited(ranks):
        return [rank + suit for rank in ranks]

    hands = [
        *(pairs, pairs, pairs),
        [*TERMINALS, *HONOURS, rng.choice(TERMINALS + HONOURS)],
        suited("1112345678999" + rng.choice("123456789")),
        suited("123456789" + rng.choice(["12345", "56789", "23456"])),
        suited("123456789") + rng.sample(HONOURS, 5),
    ]
    return Win(rng.choice(hands), [])


def _add_situation(rng, rules, win, in_play):
    seats, how = SEATS[: rules.players], win.how
    how["seat"] = seat = rng.choice(seats)
    if getattr(rules, "prevailing_winds", True):
        how["prevailing"] = rng.choice(seats)
    if rng.random() < 0.4:
        how["self_draw"] = True
    else:
        how["discarder"] = rng.choice(seats.replace(seat, ""))
    if getattr(rules, "flowers", False):
        most = 8 if "self_draw" in how or not rules.patterns.get("eight_flowers") else 7
        win.flowers = rng.sample(range(1, 9), rng.choice([0, 0, 0, 1, 2, 4, 6, most]))

    events = ["last_tile"]
    if "self_draw" in how and any(len(tiles) == 4 for tiles, _ in win.melds):
        events.append("after_kong")
    if "discarder" in how and win.tiles.count(win.winning_tile) == 1 and getattr(rules, "robbing", True):
        events.append("robbing")
    if not win.melds and ("self_draw" in how or seats.index(how["discarder"]) < seats.index(seat)):
        events.append("first_turn")
    if rng.random() < 0.25:
        how[rng.choice(events)] = True
    if rules.style == "taiwanese":
        how["streak"] = rng.choice([0, 0, 1, 4])
        if rules.winds_from_dice:
            how["seat_wind"] = rng.choice(seats)
        if rules.declared_ready and "first_turn" not in how and rng.random() < 0.4:
            how |= dict.fromkeys(["riichi", *["double_riichi"] * (win.closed and rng.random() < 0.3)], True)
    if rules.style == "riichi":
        _add_riichi(rng, rules, win, in_play)


def _add_riichi(rng, rules, win, in_play):
    how = win.how
    how["honba"], how["sticks"] = rng.choice([0, 0, 1, 5]), rng.choice([0, 0, 1, 3])
    if win.closed and "first_turn" not in how and rng.random() < 0.5:
        how["riichi"] = True
        if rng.random() < 0.1:
            how["double_riichi"] = True
        early = not win.melds and "last_tile" not in how
        if rng.random() < 0.3 and "after_kong" not in how and (early or "double_riichi" not in how):
            how["ippatsu"] = True
    if rules.red_fives:
        win.reds = [suit for suit in "mps" if rng.random() < win.tiles.count(f"5{suit}") / 4]
    left = Counter(in_play * 4) - Counter(win.tiles + [win.winning_tile] * 3 * ("robbing" in how))
    if rules.players == 3 and "first_turn" not in how:
        how["nuki"] = rng.randint(0, left["4z"])
        left["4z"] -= how["nuki"]
    turned = rng.choice([1, 1, 2, 5])
    indicators = rng.sample(list(left.elements()), 2 * turned)
    how["dora_indicators"] = indicators[:turned]
    if "riichi" in how:
        how["ura_indicators"] = indicators[turned:]
