import doctest
import importlib
import pkgutil


def test_the_examples_in_docstrings_run():
    """Not by --doctest-modules, which would import a second copy under the checkout's name."""
    floors = [f"hexledger.{name}" for name in ("events", "projections", "kernel", "replay")]
    results = [
        doctest.testmod(importlib.import_module(module.name))
        for floor in floors
        for module in pkgutil.walk_packages(importlib.import_module(floor).__path__, f"{floor}.")
    ]
    assert sum(result.attempted for result in results) > 0
    assert sum(result.failed for result in results) == 0
