"""`sbg table`: a page that asks the engine, over loopback. Everything in `static/` is that page."""
