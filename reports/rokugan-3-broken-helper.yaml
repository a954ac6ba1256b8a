system: rokugan
title: What one broken helper costs
description: >
  One helper is sure to lose focus, and nobody else does. The leader's Combined Effort roll stops
  growing at ten dice, while its TN goes on rising with the circle.
set: { ring: 6, insight: 3, helper-ring: 4, mastery: 6, forced-break: helper }
sweep:
  willpower: 2..6
  participants: 2..9
variants:
  if nobody had broken: { forced-break: none }
measures: [success, wounds]
