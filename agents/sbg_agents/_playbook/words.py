"""A tactic's figures, in words."""

from sbg_agents._playbook.book import Chapter


def worth(chapter: Chapter) -> str:
    if chapter.worth is None:
        return ""
    low, high = chapter.worth.interval
    return f"{chapter.worth.mean:+.3f} ({low:+.3f} to {high:+.3f})"


def finding(chapter: Chapter) -> str:
    found = chapter.worth
    if found is None:
        return "Too few positions were replayed to say what it is worth."
    figures = (
        f"From {found.positions} positions, the agent scored {found.with_it:.3f} with it and"
        f" {found.without_it:.3f} with the best other choice found."
    )
    verdicts = {
        "helps": "It helps.",
        "hurts": "It hurts: there was something better to do.",
        "nothing shown": "That shows nothing, since luck could explain the difference.",
    }
    return f"{figures} {verdicts[found.verdict]}"
