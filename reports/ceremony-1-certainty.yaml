system: ceremony
title: Buying certainty
description: >
  Every five spare QP add a point of skill, until the leader's Magery allows no more. Nothing that
  can be bought touches a natural 17 or 18.
set: { skill: 8, congregation: 0 }
sweep:
  magery: 1..6
  qp: 0..60:5
