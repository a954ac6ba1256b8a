system: rokugan
title: When does one more helper do harm?
description: >
  Each helper brings two dice, one more mind that can wander, and five more points on the
  Willpower TN when one does. Here is where the dice stop paying for the danger.
set: { insight: 3, helper-ring: 4, mastery: 6 }
sweep:
  distraction: [0.5%, 1%, 2%, 5%]
  ring: 3..7
  participants: 1..9
