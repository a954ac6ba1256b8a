system: rokugan-void
title: Spend the Void Point, or keep it?
description: >
  When a helper loses focus, the leader may spend their one Void Point on holding the circle, or
  keep it for the casting roll. We assume that it adds one rolled and one kept die to either.
  Below, "base" is best play, "spending" always spends the point, and "keeping" always keeps it.
set: { ring: 5, insight: 3, participants: 5, helper-ring: 4, distraction: 5%, helper-void: 0 }
sweep:
  mastery: 2..8
variants:
  spending: { spend: true }
  keeping: { spend: false }
measures: [success, collapse]
