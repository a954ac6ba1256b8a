system: ceremony
title: Buying certainty
set: { magery: 4, qp: 2 }
sweep:
  skill: 6..14
  congregation: 0..40:5
