system: ceremony
title: Trying until it takes
description: >
  A rite that gutters is held again, up to seven times. That rescues a poor circle's odds, and gives
  it more chances to warp.
set: { skill: 8, congregation: 0, attempts: 7 }
sweep:
  magery: 1..6
  qp: 0..60:5
