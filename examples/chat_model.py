"""A chat model plays the drills by text, through `transformers`.

python examples/chat_model.py MODEL [--games N]. It needs the `chat` extra. MODEL is a folder, or a
name on the Hugging Face hub, such as HuggingFaceTB/SmolLM2-135M-Instruct.
"""

import argparse

import gymnasium as gym
from transformers import pipeline

import sbg_env

DRILLS = ["thicket", "jump", "leap", "climb", "course"]

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("model")
parser.add_argument("--games", type=int, default=10, help="of each drill")
parser.add_argument("--tokens", type=int, default=32, help="the most in a reply")
parser.add_argument("--dtype", default="float32", help="most CPUs are far slower at bfloat16")
parser.add_argument("--show", action="store_true", help="print each position and reply")
options = parser.parse_args()
chat = pipeline("text-generation", options.model, dtype=options.dtype)


def reply_to(position):
    messages = [
        {"role": "system", "content": sbg_env.rules_summary()},
        {"role": "user", "content": f"{position}\nWhich order do you give? Reply with it alone."},
    ]
    answers = chat(messages, max_new_tokens=options.tokens, do_sample=False, return_full_text=False)
    return answers[0]["generated_text"]


for drill in DRILLS:
    env = gym.make(
        "sbg/Custom-v1", scenario=drill, observation="text", actions="text", levels="test"
    )
    successes, legal = 0, []
    for seed in range(options.games):
        (position, info), ended = env.reset(seed=seed), False
        while not ended:
            reply = reply_to(position)
            if options.show:
                print(f"{position}\n> {reply}\n")
            position, _, ended, _, info = env.step(reply)
            legal.append(not info["illegal"])
        successes += info["is_success"]
    replies = f"{sum(legal)} of {len(legal)} replies legal"
    print(f"{drill}: {successes} of {options.games} successes, {replies}")
