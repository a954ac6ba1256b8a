system: ceremony-withering
title: Wither them tonight, or give up?
description: >
  If the rite gutters, the same congregation can hold it twice more tonight, at 1 HP for each QP.
  We assume that the circle's own QP are gone, and that the
  working is worth a stake of so many HP to the leader.
set: { skill: 8, dice: 4, qp: 0, congregation: 20 }
sweep:
  stake: 5..80:5
measures: [success, withering]
