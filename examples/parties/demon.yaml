# ritual-odds best demon.yaml
title: The firestorm
system: demon
set: { rank: 3, needed: 3, prolonged: true, advanced: true, extra-cost: 3 }
needs: [fire, wind]
party:
  Ahrimal: { faith: 5, temporary-faith: 2, lores: { fire: 4, light: 2 }, primary: fire }
  Belit: { faith: 3, temporary-faith: 1, lores: { wind: 3, fire: 1 }, primary: wind }
  Kishar: { faith: 4, temporary-faith: 0, lores: { wind: 4, earth: 3 }, primary: earth }
  Marta: { faith-potential: 2, willpower: 4 } # a human
  Noel: { faith-potential: 1, willpower: 3 }
