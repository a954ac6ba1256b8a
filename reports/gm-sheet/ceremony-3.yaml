system: ceremony
title: The duration ladder
set: { magery: 4, skill: 10, dice: 4, qp: 0 }
sweep:
  duration: [instant, sunrise, month, year]
  congregation: [5, 10, 20, 30, 40, 50, 60, 80]
