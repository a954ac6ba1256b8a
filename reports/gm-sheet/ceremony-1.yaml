system: 3d6
title: The leader's roll
sweep:
  skill: 6..16
measures: [success, wondrous, gutter, flawed, warp]
