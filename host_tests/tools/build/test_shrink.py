from band_it.build.shrink.constants import fold

SIZES = b"from engine import const\n\nWIDE = const(8)\nLOW = const(-WIDE)\nNAME = 'sizes'\n"


def folded(source):
    return fold({"sizes.py": SIZES, "user.py": source.encode()})


def result_of(source):
    scope = {}
    exec(folded(source)["user.py"], scope)
    return scope["result"]


def test_an_imported_constant_becomes_its_value_and_loses_its_name():
    source = "from sizes import (\n    LOW,\n    WIDE as W,\n)\nresult = '★', LOW**2, 3 - W\n"
    assert result_of(source) == ("★", 64, -5)
    assert not any(b"LOW" in text or b"const" in text for text in folded(source).values())


def test_lines_stay_where_they_were_and_other_imports_stay():
    lines = folded("from sizes import (\n    NAME,\n    WIDE,\n)\nfail(WIDE)\n")["user.py"]
    assert lines.splitlines() == [b"from sizes import NAME", b"", b"", b"", b"fail((8))"]


def test_a_constant_that_is_reached_through_its_module_stays():
    assert b"WIDE = 8" in folded("import sizes\nresult = sizes.WIDE\n")["sizes.py"]


def test_parameters_lose_their_names_unless_a_caller_may_use_them():
    source = """
def outer(first, named, optional=1):
    def inner(second, first=first):
        return [first - second for _ in "ab"]
    return inner(named), (lambda third: first * third)(optional)
def counter(count):
    def step():
        nonlocal count
        count += 1
    step()
    return count
result = outer(10, named=3, optional=2), counter(1)
"""
    assert result_of(source) == (([7, 7], 20), 2)
    assert b"third" not in folded(source)["user.py"]
