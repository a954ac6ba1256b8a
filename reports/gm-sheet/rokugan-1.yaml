system: roll-keep
title: The casting roll, keeping 3
set: { keep: 3 }
sweep:
  roll: [3, 4, 5, 6, 8, 10, 12, 14, 16]
  tn: 10..50:5
