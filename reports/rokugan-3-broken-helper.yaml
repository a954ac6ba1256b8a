system: rokugan
title: What one broken helper costs
description: >
  Nobody else is distracted, and one helper is sure to be. The leader's Combined Effort roll stops
  growing at ten dice, while its TN goes on rising with the circle.
set: { ring: 6, insight: 3, helper-ring: 4, mastery: 6 }
sweep:
  willpower: 2..6
  participants: 2..9
variants:
  one helper breaks: { forced-break: helper }
measures: [success, wounds]
