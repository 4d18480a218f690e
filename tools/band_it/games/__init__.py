"""Records, the bot, the coach and the arena, and a folder for each game's own words."""
