system: demon
title: The cost in Faith
set: { ankida-lores: 2 }
sweep:
  mudu: 0..4
  lores: 1..8
measures: cost
