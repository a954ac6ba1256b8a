system: rokugan
title: When a helper loses focus
set: { ring: 6, insight: 3, forced-break: helper }
sweep:
  willpower: 1..6
  participants: 2..9
measures: collapse
