system: ceremony-withering
title: Wither them tonight, or give up?
description: >
  If the rite gutters, the same congregation can hold it twice more tonight, at 1 HP for each QP.
  We assume that the circle's own QP are gone, and that the leader can say how many HP the working is worth.
set: { skill: 8, dice: 4, qp: 0, congregation: 20 }
sweep:
  stake: [5, 10, 15, 20, 30, 40, 50, 60, 80, 100]
measures: [success, withered]
