system: demon-learning
title: Teaching a ritual
sweep:
  charisma: 1..5
  ability: 0..5
measures: learned
