"""The table's API, with no socket."""

import base64
import json
import threading
import time

import pytest
import yaml
from starlette.testclient import TestClient
from tables import DATA, man, scenario, wall

from sbg_agents._web.api import Api
from sbg_agents._web.requests import MOST_BYTES
from sbg_agents._web.server import make_app
from sbg_env import Game, Order
from sbg_env.toolkit.running import open_task

FENCED = scenario(wall(7.5, 1), good=[man("a", 5, 10)], evil=[man("e", 5, 15)], spares=False)


def new_api(store, **agents):
    return Api("puzzle_pin", open_task("puzzle_pin"), agents, store)


@pytest.fixture
def api(tmp_path):
    return new_api(tmp_path / "session.json")


def finished(api, ticket):
    while "result" not in (answer := api.answer("poll", ticket)):
        time.sleep(0.01)
    return answer["result"]


def after(api, game, *orders):
    for order in orders:
        game = game | {"steps": [*game["steps"], api.answer("play", game | {"order": order})]}
    return game


@pytest.mark.parametrize(
    ("point", "order", "told"),
    [
        ((5, 7), "a move 5 7", 'It costs 3" of Move. It has 3" left.'),
        ((9, 10), "a jump 9 10", "The test fails, 1 in 6 (17%): it stops short at (7, 10)."),
        ((5, 15.1), "a charge e", "its side wins the duel 50% of the time"),
        ((5.4, 15), "a charge e 5.4 15", "charges e from the east"),
    ],
)
def test_pointing_says_what_would_happen(api, point, order, told):
    found = api.answer("preview", {"position": FENCED, "model": "a", "point": point})
    assert found["order"] == order
    assert told in " ".join([found["words"], found["cost"], *found["odds"]])
    assert "<path" in found["svg"]


def test_pointing_says_why_not(api):
    found = api.answer(
        "preview", {"position": FENCED, "model": "a", "point": (2, 2), "verb": "swim"}
    )
    assert (found["legal"], "no deep water" in found["words"]) == (False, True)


@pytest.mark.parametrize("name", ["skirmish-v1", "assault-v1"])
def test_a_whole_game_saves_as_a_record_and_opens_again(api, name):
    game = api.answer("open", {"name": name}) | {"seed": 3}
    while api.answer("view", game)["toMove"]:
        ticket = api.answer("start", game | {"kind": "reply", "agent": "tactician"})
        game["steps"] += finished(api, ticket)["steps"]
    record = api.answer("record", game)
    assert Game.replay(record).over
    upload = {"name": "game.json", "base64": base64.b64encode(json.dumps(record).encode()).decode()}
    assert api.answer("read", upload)["steps"] == game["steps"]
    chances = api.answer("chances", game)
    assert chances["points"][-1][1] == {"good": 1, None: 0.5, "evil": 0}[Game.replay(record).winner]
    assert all(turn["loss"] > 0 for turn in chances["worst"])


def test_the_questions_before_the_moves_can_be_answered(api):
    game = api.answer("open", {"name": "puzzle_heroic_move"})
    assert api.answer("view", game)["answers"] == {"pass": "Declare nothing"}
    assert "captain heroic_move" in api.answer("choose", game | {"model": "captain"})["orders"]


def test_advice_can_be_played_and_a_mistake_is_judged(api):
    game = api.answer("open", {"name": "puzzle_pin"}) | {"simulations": 1000}
    best = finished(api, api.answer("start", game | {"kind": "advise"}))["plans"][0]
    assert after(api, game, *(order for order, _ in best["orders"]))["steps"][0]["side"] == "good"
    assert Order.parse(best["orders"][0][0]).targets == ("troll",)
    game = after(api, game, "sam move 11 10.5")
    verdict = finished(api, api.answer("start", game | {"kind": "judge"}))
    assert verdict["loss"] > 0.3
    assert "sam charges troll" in verdict["headline"][1]


def test_work_can_be_cancelled_and_is_limited(tmp_path):
    gate = threading.Event()

    class Slow:
        def act(self, game, rng, model=None):
            gate.wait()
            return Order("a", "move", (5, game.model("a").y - 0.1))

    api = new_api(tmp_path / "session.json", slow=Slow())
    asked = {"position": FENCED, "kind": "reply", "agent": "slow"}
    tickets = [api.answer("start", asked) for _ in range(3)]
    with pytest.raises(ValueError, match="busy"):
        api.answer("start", asked)
    api.answer("cancel", tickets[0])
    gate.set()
    assert finished(api, tickets[0]) is None
    assert len(finished(api, tickets[1])["steps"]) == 8


def test_a_fault_names_its_item_and_the_rest_is_drawn(api):
    position = scenario(good=[man("a", 5, 5), man("b", 5.5, 5)], spares=False)
    found = api.answer("check", {"position": position})
    fault = {"list": "sides.good.models", "index": 1, "words": "the base of b overlaps a"}
    assert found["faults"] == [fault]
    assert ('data-model="a"' in found["svg"], 'data-model="b"' in found["svg"]) == (True, False)


@pytest.mark.parametrize("name", ["watchtower", "assault-v1"])
def test_a_saved_position_is_the_same_game(api, name):
    game = api.answer("open", {"name": name})
    text = api.answer("write", api.answer("draft", game))["text"]
    assert Game(yaml.safe_load(text), seed=0).position() == game["position"]


def test_the_session_outlives_the_server(tmp_path):
    new_api(tmp_path / "kept.json").answer("keep", {"session": {"tab": "edit"}})
    assert new_api(tmp_path / "kept.json").answer("catalogue", {})["session"]["tab"] == "edit"


def test_a_session_of_format_1_opens():
    api = new_api(DATA / "formats" / "table-session-1.json")
    assert api.answer("view", api.answer("catalogue", {})["session"]["game"])["title"]


@pytest.mark.parametrize(
    ("question", "data", "cause"),
    [
        ("open", {"name": "tests/render/everything.yaml"}, "unknown table"),
        ("view", {"position": "tests/render/everything.yaml"}, "position: Input should be"),
        ("start", {"position": FENCED, "kind": "reply", "agent": "os:getcwd"}, "unknown agent"),
        ("start", {"position": FENCED, "kind": "advise", "simulations": 10**6}, "simulations"),
        ("play", {"position": FENCED, "order": "e end"}, "it is the other side's move"),
        ("choose", {"position": FENCED, "model": "nobody"}, "unknown model"),
        ("read", {"name": "x.yaml", "base64": "Ym9hcmQ6IDM="}, "x.yaml, line 1: board"),
        ("answer", {}, "unknown question"),
    ],
)
def test_what_is_refused(api, question, data, cause):
    with pytest.raises(ValueError, match=cause):
        api.answer(question, data)


@pytest.mark.parametrize(
    ("headers", "body", "status"),
    [
        ({}, "{}", 200),
        ({"origin": "http://127.0.0.1:8000"}, "{}", 200),
        ({"origin": "http://example.test"}, "{}", 403),
        ({"origin": "http://127.0.0.1:8001"}, "{}", 403),
        ({"origin": "null"}, "{}", 403),
        ({"host": "example.test:8000"}, "{}", 403),
        ({"content-type": "text/plain"}, "{}", 415),
        ({}, "{", 400),
        pytest.param({}, " " * MOST_BYTES + "{}", 413, id="too large"),
    ],
)
def test_only_the_page_may_ask(api, headers, body, status):
    client = TestClient(make_app(api, 8000), "http://127.0.0.1:8000")
    headers = {"content-type": "application/json"} | headers
    assert client.post("/api/catalogue", content=body, headers=headers).status_code == status


def test_a_finished_game_gives_a_position_that_can_be_played(api):
    game = after(api, {"position": FENCED | {"turns": 1}, "steps": []}, "pass", "pass")
    assert api.answer("view", game)["toMove"] is None
    assert [m["name"] for m in api.answer("view", api.answer("draft", game))["asked"]] == ["a"]
