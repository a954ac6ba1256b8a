system: demon
title: What the mudu save
description: >
  A ritual costs a point of Faith, and one more for each Lore after the first. Each mudu takes one
  of those further points away. The ankida pays the rest from 4 Faith, if that is enough.
set: { ankida-lores: 2 }
sweep:
  mudu: 0..6
  lores: 1..8
measures: [cost, success]
