system: ceremony
title: The duration ladder
description: >
  A longer working multiplies the cost and asks for a deeper leader. What it takes from the purse
  is no longer there to buy skill.
set: { skill: 10, dice: 4, qp: 0 }
sweep:
  magery: [2, 4]
  duration: [instant, sunrise, month, year]
  congregation: 0..80:8
measures: [success, cost]
