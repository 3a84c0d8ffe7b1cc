"""The generator of simulated sheets, and the training of the networks. It is not installed.

`ink/`, `page/` and `play/` draw a played sheet, and `unmarked/` somebody else's board. `data/` cuts them into labelled
views, from which `learn/` makes the networks. `pictures/` makes whole pictures for tests.
"""
