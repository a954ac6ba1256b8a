# ritual-odds best ceremony.yaml
title: Warding the valley
system: ceremony
set: { dice: 9, duration: sunrise, congregation: 8 }
party:
  Agnes: { magery: 4, skill: 11, qp: 12 }
  Bram: { magery: 2, skill: 14, qp: 8 }
  Cecily: { magery: 3, skill: 12, qp: 10 }
  Dunstan: { magery: 1, skill: 10, qp: 6 }
  Edith: { magery: 2, skill: 9, qp: 14 }
