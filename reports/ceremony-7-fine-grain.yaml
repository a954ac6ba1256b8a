system: ceremony
title: Skill against congregation, one giver at a time
description: >
  The whole surface for a Magery 5 leader. Every five spare givers are worth a point of skill, up
  to ten points, so its contours are stairs.
set: { magery: 5, dice: 8, qp: 0 }
sweep:
  skill: 3..16
  congregation: 0..64
measures: [success, wondrous]
