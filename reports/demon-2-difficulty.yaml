system: demon
title: Faith against difficulty
description: >
  From a plain record the pool is Faith alone. At rank 3 the difficulty is 3 plus the modifier, so
  the rows run from difficulty 2 to 10.
set: { source: plain }
sweep:
  modifier: -1..7
  faith: 1..10
