system: rokugan
title: Who is worth bringing?
description: >
  A helper adds half their Ring, rounded down, and the same risk as anyone else.
set: { ring: 5, insight: 3, mastery: 5, distraction: 1% }
sweep:
  helper-ring: 1..7
  participants: 1..8
