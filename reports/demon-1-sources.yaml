system: demon
title: From memory, or from a record?
description: >
  An ankida with Lore 5 adds five dice from memory, two from a magical record and none from a plain
  one. The ritual here needs three successes.
set: { lore: 5, needed: 3 }
sweep:
  source: [memory, magical, plain]
  rank: 1..5
  faith: 1..10
