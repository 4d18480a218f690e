"""The attract mode's round: a screen, its arguments, and for how many seconds it shows."""

SHOWS = (
    (("start.demonstration", "bandit"), 40),
    (("device.games.bandit.charts.pay_table",), 8),
    (("high_scores.table", "bandit"), 6),
    (("title.Title", 1), 6),
    (("start.demonstration", "mille"), 40),
    (("high_scores.table", "mille"), 6),
    (("title.Title", 0), 8),
)
