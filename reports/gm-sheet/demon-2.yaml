system: demon
title: Three successes from memory
set: { lore: 5, needed: 3 }
sweep:
  rank: 1..5
  faith: 1..10
