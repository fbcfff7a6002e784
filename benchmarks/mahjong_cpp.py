"""Asking mahjong-cpp, which is not a Python package, through a server of its own on this machine."""

import json
import os
from http.client import HTTPConnection

import numpy as np

import mjstats as mj

PORT_VARIABLE = "MJSTATS_MAHJONG_CPP_PORT"
VERSION = "0.9.8"
"""Its server refuses a request that names another version than its own."""
FOUR_PLAYERS, EAST = 1, 27
TIMEOUT_SECONDS = 120


def has_port() -> bool:
    return bool(os.environ.get(PORT_VARIABLE))


def search_seconds(hand: mj.Hand, dora_indicator: int, hand_changes: bool) -> float:
    """The time that it reports for its search of the nearest discards, without reading or writing JSON."""
    request = {
        "version": VERSION,
        "game_mode": FOUR_PLAYERS,
        "round_wind": EAST,
        "seat_wind": EAST,
        "hand": np.repeat(np.arange(len(hand.counts)), hand.counts).tolist(),
        "melds": [],
        "dora_indicators": [dora_indicator],
        "enable_reddora": True,
        "enable_uradora": True,
        "enable_shanten_down": False,
        "enable_tegawari": hand_changes,
    }
    server = HTTPConnection("127.0.0.1", int(os.environ[PORT_VARIABLE]), timeout=TIMEOUT_SECONDS)
    try:
        server.request("POST", "/", json.dumps(request))
        answer = json.load(server.getresponse())
    finally:
        server.close()
    if not answer["success"]:
        raise RuntimeError(f"mahjong-cpp refused {hand}: {answer}")
    return answer["time"] / 1e6
