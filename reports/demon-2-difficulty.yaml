system: demon
title: Faith against difficulty
description: >
  From a plain record the pool is Faith alone. At difficulty 10 a 1 is as likely as a hit, and the
  first few dice bring more botches, not fewer.
set: { source: plain, rank: 3 }
sweep:
  faith: 1..10
cases:
  difficulty 2: { modifier: -1 }
  difficulty 3: { modifier: 0 }
  difficulty 4: { modifier: 1 }
  difficulty 5: { modifier: 2 }
  difficulty 6: { modifier: 3 }
  difficulty 7: { modifier: 4 }
  difficulty 8: { modifier: 5 }
  difficulty 9: { modifier: 6 }
  difficulty 10: { modifier: 7 }
