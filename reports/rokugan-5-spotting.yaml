system: roll-keep
title: Spotting the leader
description: >
  An onlooker who wants to break a ritual must first find who leads it, with Spellcraft at TN 20.
set: { tn: 20 }
sweep:
  keep: 1..5
  roll: 1..10
