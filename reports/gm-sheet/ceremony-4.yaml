system: ceremony
title: Holy days
set: { magery: 4, skill: 10, dice: 4, duration: month, qp: 0 }
sweep:
  day: [ordinary, lesser, great]
  congregation: [10, 15, 20, 25, 30, 40, 50, 60]
