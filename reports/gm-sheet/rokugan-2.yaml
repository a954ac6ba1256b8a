system: rokugan
title: A circle under distraction
set: { ring: 5, insight: 3, helper-ring: 4, mastery: 6 }
sweep:
  distraction: [0%, 1%, 2%, 5%, 10%]
  participants: 1..8
measures: [success, backlash]
