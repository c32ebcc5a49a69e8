"""What `sbg_agents` is built on, beside the public names. It is provisional: it may change.

`analysis` asks what would happen, `kernels` is for compiled search, `drawing` makes pictures and
pages, and `running` has tasks, fixtures and files.
"""
