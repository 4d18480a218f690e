"""`band-it replay`: referee a record and show the result."""

import json

import click


@click.command()
@click.argument("file")
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON, for scripts.")
@click.option("--coach", is_flag=True, help="List the moves that cost most, with better ones.")
def command(file: str, as_json: bool, coach: bool) -> None:
    """Referee a game record and show the result.

    FILE is a record of Band-It or Mille, from `band-it logs --records` or typed in from a game
    with real cards; - is standard input. It may stop anywhere after its first deck.

    \b
      game bandit                  game mille
      rules blank                  rules target=2000 two-wilds
      deck cherry bell any ...     deck 7H QS 10D 2C ...
      spin 1 3                     draw        (or: take KS KH)
      claim 2                      lay 7 7H 7S 2C
                                   discard KD
    """
    from band_it.games.coach import mistakes, mistakes_as_json, print_advice
    from band_it.games.records import read_record

    record = read_record(file)
    if as_json:
        from band_it.games.records.summary import summary

        advice = {"coach": mistakes_as_json(mistakes(record))} if coach else {}
        click.echo(json.dumps(summary(record) | advice))
        return

    from band_it.games.bandit import account as bandit_account
    from band_it.games.mille import account as mille_account
    from band_it.games.records import layout

    console = layout.open_console()
    account = bandit_account if record.referee.name == "bandit" else mille_account
    account.print_account(console, record)
    if coach:
        print_advice(console, record, mistakes(record))
