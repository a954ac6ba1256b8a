system: ceremony-upkeep
title: Does tending roll once, or every dawn?
description: >
  The rules do not say whether paying the dawn's price is a new rite. Over a year, that one ruling
  decides whether a warp is rare or likely.
set: { method: tended }
sweep:
  days: [1, 30, 60, 90, 120, 150, 180, 210, 240, 270, 300, 330, 366]
cases:
  one roll: { tended-roll: once }
  a roll each dawn: { tended-roll: daily }
measures: [warp, unbroken]
