def pytest_addoption(parser):
    parser.addoption(
        "--seeds", type=int, default=4, help="games of each scenario in the conformance suite"
    )


def pytest_generate_tests(metafunc):
    if "game_seed" in metafunc.fixturenames:
        metafunc.parametrize("game_seed", range(metafunc.config.getoption("seeds")))
