"""Riichi scores against the `mahjong` package, and against the published cases of two other programs."""

import gzip
import json
import re

import pytest
from mahjong.hand_calculating.hand import HandCalculator

import mjstats as mj
from tests.scoring.generated import SEATS, TILES, generate_wins
from tests.scoring.peer import peer_arguments
from tests.sizes import FULL

MAHJONG_SOUL_YAKU = """
    - menzen_tsumo riichi chankan rinshan_kaihou haitei houtei haku hatsu chun jikaze bakaze tanyao iipeikou
    pinfu chanta ittsu sanshoku_doujun double_riichi sanshoku_doukou sankantsu toitoi sanankou shousangen
    honroutou chiitoitsu junchan honitsu ryanpeikou chinitsu ippatsu dora aka_dora ura_dora nuki_dora tenhou
    chiihou daisangen suuankou tsuuiisou ryuuiisou chinroutou kokushi_musou shousuushii suukantsu
    chuuren_poutou - junsei_chuuren_poutou suuankou_tanki kokushi_musou_juusanmen daisuushii
""".split()


@pytest.mark.parametrize(
    ("preset", "options", "share"),
    [
        ("riichi", {}, 0.6),
        ("riichi", {"kiriage": True, "double_yakuman": True, "open_tanyao": False}, 0.1),
        ("riichi", {"counted_yakuman": False, "red_fives": False}, 0.1),
        ("riichi_3p", {}, 0.2),
    ],
)
def test_generated_wins_against_the_mahjong_package(preset, options, share):
    rules, differences = mj.load_rules(preset, **options), []
    for win in generate_wins(rules, int(share * (200_000 if FULL else 3000)), seed=4):
        score = mj.score(win.text, rules, **win.keywords)
        peer = HandCalculator.estimate_hand_value(**peer_arguments(win, rules))
        if peer.error:
            ours = score.reason
            reasons = {
                "no_yaku": "The hand has no yaku, and dora is none.",
                "hand_not_winning": "The hand is not complete.",
            }
            theirs = reasons.get(peer.error, peer.error)
        else:
            true_yakuman = any(
                yaku.is_yakuman for yaku in peer.yaku
            )  # the package counts their fu; we give 0
            ours = (score.value, score.fu, score.points)
            theirs = (peer.han, 0 if true_yakuman else peer.fu, peer.cost["total"])
        if ours != theirs:
            differences.append((win.text, win.keywords, ours, theirs, peer.yaku))
    assert not differences, (len(differences), differences[:4])


def read_cases(shared_data, name):
    return json.loads(gzip.decompress((shared_data / "scoring" / f"{name}.json.gz").read_bytes()))


def majiang_call(case):
    concealed, *melds = case["shoupai"].rstrip("*").split(",")
    tiles = [rank + suit for suit, ranks in re.findall(r"([mpsz])(\d+)", concealed) for rank in ranks]
    sets = [
        ("[{}]" if re.search("[-+=]", meld) else "({})").format(re.sub("[-+=]", "", meld)) for meld in melds
    ]
    table, ron = case["param"], case.get("rongpai")
    flags, seat = table["hupai"], table["menfeng"]
    how = {
        "winning_tile": ron[1] + ron[0] if ron else tiles[-1],
        "self_draw": not ron,
        "discarder": SEATS[(seat + " +=-".index(ron[-1])) % 4] if ron else None,
        "seat": SEATS[seat],
        "prevailing": SEATS[table["zhuangfeng"]],
        "riichi": bool(flags.get("lizhi")),
        "double_riichi": flags.get("lizhi") == 2,
        "ippatsu": bool(flags.get("yifa")),
        "after_kong": bool(flags.get("lingshang")),
        "last_tile": bool(flags.get("haidi")),
        "dora_indicators": "".join(tile[::-1] for tile in table["baopai"]),
        "ura_indicators": "".join(tile[::-1] for tile in table["fubaopai"] or []),
        "honba": table["jicun"]["changbang"],
        "sticks": table["jicun"]["lizhibang"],
    }
    return "".join(tiles + sets), how


def test_majiang_core_cases(shared_data):
    rules, cases = mj.load_rules("riichi", double_yakuman=True), read_cases(shared_data, "majiang-core-hule")
    assert len(cases) == 10_000
    for case in cases:
        hand, how = majiang_call(case["in"])
        score, expected = mj.score(hand, rules, **how), case["out"]
        value = 13 * expected["damanguan"] if expected.get("damanguan") else expected["fanshu"]
        assert (score.value, score.fu) == (value, expected.get("fu") or 0), (hand, how)
        assert list(score.payments.values()) == expected["fenpei"], (hand, how)


def riichienv_call(case):
    def names(numbers):
        return "".join("0" + TILES[n // 4][1] if n in (16, 52, 88) else TILES[n // 4] for n in numbers)

    sets = [("[{}]" if meld["opened"] else "({})").format(names(meld["tiles"])) for meld in case["melds"]]
    table = case["conditions"]
    how = {
        "winning_tile": names([case["win_tile_136"]]),
        "self_draw": table["tsumo"],
        "seat": SEATS[table["player_wind"]],
        "prevailing": SEATS[table["round_wind"]],
        **{key: table[key] for key in ("riichi", "double_riichi", "ippatsu", "honba")},
        "last_tile": table["haitei"] or table["houtei"],
        "after_kong": table["rinshan"],
        "robbing": table["chankan"],
        "first_turn": table["tsumo_first_turn"],
        "nuki": table["kita_count"],
        "dora_indicators": names(case["dora_indicators"]),
    }
    return names(case["tiles_136"]) + "".join(sets), how


@pytest.mark.parametrize(("preset", "name", "count"), [("riichi", "4p", 816), ("riichi_3p", "3p", 402)])
def test_riichienv_cases(shared_data, preset, name, count):
    rules = mj.load_rules(preset, double_yakuman=True)
    cases, differences = read_cases(shared_data, f"riichienv-agari-{name}")["cases"], []
    assert len(cases) == count
    for case in cases:
        hand, how = riichienv_call(case)
        expected = case["expected"]
        try:
            score = mj.score(hand, rules, **how)
        except mj.MahjongError as error:
            differences.append((hand, str(error)))
            continue
        yaku = {MAHJONG_SOUL_YAKU[number] for number in expected["yaku"]}
        if (score.legal, score.value, score.fu, set(score.patterns)) != (
            expected["is_win"],
            expected["han"],
            expected["fu"],
            yaku,
        ):
            differences.append((hand, how, expected, score.patterns, score.fu))
    assert not differences, (len(differences), differences[:14])
