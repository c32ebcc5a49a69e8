"""The rules, compiled. Docstrings cite the numbered rules of docs/rules.md."""
