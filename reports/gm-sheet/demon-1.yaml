system: pool
title: The casting roll
sweep:
  dice: 1..12
  difficulty: 3..10
measures: [success, botch]
