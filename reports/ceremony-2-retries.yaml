system: ceremony
title: Trying until it takes
description: >
  The circle has seven tries, and stops at the first that does anything but gutter. That rescues a
  poor circle's odds, and gives it more chances to warp.
set: { skill: 8, congregation: 0, attempts: 7 }
sweep:
  magery: 1..6
  qp: 0..60:5
