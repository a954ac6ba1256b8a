system: roll-keep
title: Spotting the leader
set: { tn: 20 }
sweep:
  keep: 2..5
  roll: 2..10
