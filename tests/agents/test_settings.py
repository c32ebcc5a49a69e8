"""A settings file reads as a scenario does, and what it accepts can be trained."""

from pathlib import Path

import pytest

from sbg_agents._learning.settings import load_settings


def settings(folder, text):
    (folder / "mine.yaml").write_text(text, "utf-8")
    return load_settings(str(folder / "mine.yaml"))


@pytest.mark.parametrize(
    "steps", ["1e6", "1E+6", "1000000.0", "1_000_000", "1,000,000", "1.000.000", "1 000 000"]
)
def test_a_count_may_be_written_in_any_clear_way(tmp_path, steps):
    assert settings(tmp_path, f"Steps: {steps}").steps == 1_000_000


@pytest.mark.parametrize(
    ("text", "learner"),
    [
        ("network: {learner: MLP}", "mlp"),
        ("Network:\n\t\n  Learner: Blind_Steps\n  sizes:\ngamma:", "blind-steps"),
        ("network:\ngamma: ~", "scoring"),
        ("# Nothing differs.", "scoring"),
    ],
)
def test_letter_case_and_blanks_change_nothing(tmp_path, text, learner):
    assert settings(tmp_path, text) == load_settings(learner)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("steps: 100.000", "line 1: steps: '100.000' may be read in two ways; write 100000 or 100"),
        ("gamma: 0,99", "line 1: gamma: '0,99' has a decimal comma; write 0.99"),
        ("gamma: 1\nsteps:100\nn_steps: 8", "put a space after the colon of 'steps'"),
        ("network: {learner: mpl}", "did you mean 'mlp'?"),
        ("num_envs: 3\nn_steps: 11\nbatch_size: 32", "leaves a last one of a single step"),
        ("n_steps: 10000000", "more memory than this machine has"),
        ("num_envs: 1e30", "more memory than this machine has"),
    ],
)
def test_a_refusal_names_the_file_and_the_cause_and_leaves_no_folder(sbg, text, cause):
    pytest.importorskip("sb3_contrib")
    Path("mine.yaml").write_text(text)
    said = sbg("train", "jump", "--algo", "mine.yaml")
    assert said.status == 2
    assert said.err.startswith("sbg: mine.yaml")
    assert cause in said.err
    assert not Path("runs").exists()
