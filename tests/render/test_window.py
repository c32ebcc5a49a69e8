"""The window, on a real X server whose screen is read back."""

import os
import subprocess
import sys
import time

import gymnasium as gym
import numpy as np
import pytest
from PIL import ImageGrab

# Runs each line that it is sent. SDL picks its display once, so it needs a process of its own.
DRIVER = """if True:
    import sys, gymnasium, sbg_env
    env = gymnasium.make("sbg/Skirmish-v0", render_mode="human")
    for line in sys.stdin:
        exec(line)
        print(flush=True)
"""


@pytest.fixture
def display(program):
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1280x1024x24"]
    command += ["-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()


@pytest.fixture
def run(display):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    variables = os.environ | {"DISPLAY": display, "SDL_VIDEODRIVER": "x11"}
    with subprocess.Popen([sys.executable, "-c", DRIVER], env=variables, **pipes) as driver:

        def send(line):
            print(line, file=driver.stdin, flush=True)
            assert driver.stdout.readline() == "\n"

        yield send


def comes_to_show(display, frame):
    """Whether what is on the black screen is this frame; `None` stands for nothing."""
    for _ in range(50):
        screen = ImageGrab.grab(xdisplay=display)
        box = screen.getbbox()
        if np.array_equal(box and screen.crop(box), frame):
            return True
        time.sleep(0.1)
    return False


def test_the_window_follows_the_game_until_it_is_closed(display, run):
    twin = gym.make("sbg/Skirmish-v0", render_mode="rgb_array")
    twin.reset(seed=0)
    run("env.reset(seed=0)")
    assert comes_to_show(display, twin.render())

    action = twin.unwrapped.action_masks().argmax()
    twin.step(action)
    run(f"env.step({action})")
    assert comes_to_show(display, twin.render())

    run("env.close(); env.close()")
    assert comes_to_show(display, None)

    run("env.reset(seed=0); import pygame; window = env.unwrapped._viewer._window._window")
    run("pygame.event.post(pygame.Event(pygame.WINDOWCLOSE, window=window))")
    run(f"env.step({action}); env.reset()")
    assert comes_to_show(display, None)
