system: demon
title: What the mudu save
description: >
  Each Lore after the first costs a point of Faith, and each mudu takes one such point away. The
  ankida pays the rest from 4 Faith, if that is enough.
set: { ankida-lores: 2 }
sweep:
  mudu: 0..6
  lores: 1..8
measures: [cost, success]
