system: ceremony
title: Why everyone waits for the feast
description: >
  A month-long working of six dice costs 30 QP. On a holy day a smaller congregation can pay
  for it, and the same one has more to spare.
set: { magery: 4, skill: 10, dice: 6, duration: month, qp: 4 }
sweep:
  congregation: 0..70:2
cases:
  ordinary day: { day: ordinary }
  lesser holy day: { day: lesser }
  great feast: { day: great }
measures: [success, wondrous]
