// The player's script, cut short to keep this fixture small.
