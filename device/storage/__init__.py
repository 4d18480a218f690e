"""What outlives the power: settings, counters, games, scores and the log (docs/storage.md).

`record`, `store` and `games` stay in memory. The other modules are borrowed for one job.
"""
