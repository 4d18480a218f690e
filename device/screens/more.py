"""The menus behind the title screen."""

from device.screens.menu import Menu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from device.app import App
    from device.screens.menu import Entry

_HOUSE_RULES = {
    "bandit": (("Blank card|Blank", "blank"),),
    "mille": (
        ("Play to", "target"),
        ("Chips a way|A way", "way_chips"),
        ("Chips a mark|A mark", "mark_chips"),
        ("Two wilds|2 wilds", "two_wilds"),
        ("Natural to win|★ to win", "natural_to_win"),
    ),
}


def menu(app: "App", name: str) -> Menu:
    entries: list[Entry] = [("How to play", lambda: app.open("guides.how_to_play", name))]
    if name == "bandit":
        entries.append(("Pay table", lambda: app.open("device.games.bandit.charts.pay_table")))
    entries += [
        ("High scores", lambda: app.open("high_scores.table", name)),
        ("House rules", lambda: app.open("more.house_rules", name)),
        ("Settings", lambda: app.open("more.settings")),
    ]
    return Menu(app, "Band-It" if name == "bandit" else "Mille", entries)


def house_rules(app: "App", name: str) -> Menu:
    entries: list[Entry] = list(_HOUSE_RULES[name])
    entries.append(("What they do", lambda: app.open("guides.house_rules", name)))
    return Menu(app, "House rules", entries)


def settings(app: "App") -> Menu:
    entries = (
        ("Volume", "volume"),
        ("Brightness|Light", "brightness"),
        ("Animation|Speed", "speed"),
    )
    return Menu(app, "Settings", entries)
