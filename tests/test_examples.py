"""Each example runs, at a small size, and uses only public names."""

import ast
import re
import runpy
import sys
from pathlib import Path

import pytest

from sbg_agents._cli.app import app

ROOT = Path(__file__).parent.parent
EXAMPLES = sorted(ROOT.glob("examples/*.py"))


@pytest.fixture
def example(monkeypatch, capsys, tmp_path):
    """Runs an example in an empty folder, and gives what it printed."""
    monkeypatch.chdir(tmp_path)

    def run(name, *arguments):
        monkeypatch.setattr(sys, "argv", [name, *map(str, arguments)])
        runpy.run_path(str(ROOT / "examples" / f"{name}.py"), run_name="__main__")
        return capsys.readouterr().out

    return run


def figures(label, printed):
    return [float(number) for number in re.findall(rf"{label}:? ([-+\d.]+)", printed)]


def test_the_sb3_script_learns(example):
    pytest.importorskip("stable_baselines3")
    before, after = figures("score (?:before|after)", example("sb3_script", 50_000))
    assert after > before + 0.25  # Five standard errors.


def test_the_plain_loop_learns_to_beat_the_straight_line(example):
    (score,) = figures("on test levels", example("training_loop", 150))
    assert score > 0.5


def test_a_learner_that_is_paid_for_charges_makes_more(example):
    pytest.importorskip("sb3_contrib")
    first, second = figures("charges a game", example("custom_reward", 2))
    assert second > 1.25 * first


def test_the_custom_opponent_beats_greedy_and_random_play(example):
    printed = example("custom_opponent", 10)
    assert figures("against greedy", printed)[0] > 0.5
    (evil,), (good,) = figures("'evil'", printed), figures("'good'", printed)
    assert evil > good


def test_the_search_finds_the_leap_and_its_odds(example):
    printed = example("search", 5)
    assert printed.startswith(" 83% to win after: boromir leap 6 9")
    assert " 67% boromir leaps" in printed


def test_the_pettingzoo_loop_pays_the_winner_what_the_loser_loses(example):
    pytest.importorskip("pettingzoo")
    printed = example("pettingzoo_loop", 1)
    (good,), (evil,) = figures("rewards", printed), figures(" and", printed)
    assert "won by evil" in printed
    assert evil == -good > 1


def test_a_clone_of_the_tactician_beats_the_straight_line(example, monkeypatch, tmp_path):
    pytest.importorskip("minari")
    pytest.importorskip("torch")
    monkeypatch.setenv("MINARI_DATASETS_PATH", str(tmp_path))
    app(["dataset", "tactician", "jump-v1", "--games=150", "--id=jumps-v0"], standalone_mode=False)
    printed = example("behaviour_cloning", "jumps-v0", 300)
    assert figures("on test levels", printed)[0] > 0.4


def test_the_tree_search_beats_the_constant_actions(example):
    (score,) = figures("on test levels", example("tree_search", 24))
    assert score > 0.35  # They score 0.1.


@pytest.mark.filterwarnings("ignore:PettingZoo in TorchRL is tested")
def test_mappo_trains_and_is_scored(example):
    pytest.importorskip("torchrl")
    printed = example("mappo", 125, "--games=4")
    (mean,), (score,) = figures("mean return", printed), figures("on test levels", printed)
    assert -2 <= mean < 0  # It has yet to learn.
    assert score < 0.5


@pytest.mark.parametrize(("word", "legal"), [("end", 5), ("hmm", 0)])
def test_a_chat_model_is_told_apart_by_its_legal_replies(example, word, legal):
    """The model knows one word."""
    transformers = pytest.importorskip("transformers")
    tokenizers = pytest.importorskip("tokenizers")
    words = tokenizers.Tokenizer(tokenizers.models.WordLevel({word: 0}, unk_token=word))
    tokenizer = transformers.PreTrainedTokenizerFast(tokenizer_object=words)
    tokenizer.chat_template = "{{ messages[-1].content }}"
    size = {"vocab_size": 1, "n_embd": 4, "n_layer": 1, "n_head": 1}
    config = transformers.GPT2Config(**size, bos_token_id=None, eos_token_id=None)
    for part in (tokenizer, transformers.GPT2LMHeadModel(config)):
        part.save_pretrained("model")
    printed = example("chat_model", "model", "--games=1", "--tokens=1")
    assert f"jump: 0 of 1 successes, {legal} of 5 replies legal" in printed


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.name)
def test_an_example_is_in_the_manual_and_uses_only_public_names(path):
    assert f"(../examples/{path.name})" in (ROOT / "docs/ecosystem.md").read_text("utf-8")
    nodes = list(ast.walk(ast.parse(path.read_text("utf-8"))))
    imports = [ast.unparse(n) for n in nodes if isinstance(n, ast.Import | ast.ImportFrom)]
    assert [line for line in imports if "sbg" in line and re.search(r"\b_", line)] == []
    chains = [ast.unparse(n) for n in nodes if isinstance(n, ast.Attribute)]
    assert [chain for chain in chains if re.search(r"(?<!self)\._[a-z]", chain)] == []
