"""The tactics that an agent uses, how often, and what each is worth.

`choices` cuts games into choices, `tactics` names them, `alternatives` finds what else the model
could have done, and `worth` plays on from both. `book` gathers it all, and `page` shows it.
"""
