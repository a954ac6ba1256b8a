system: rokugan
title: A ritual, or a spell cast together?
description: >
  Sharing an ordinary spell gives fewer dice from fewer helpers, but it is over in four actions
  where a Mastery 5 ritual takes five.
set: { ring: 5, insight: 3, helper-ring: 4, mastery: 5, casting-actions: 2, distraction: 1% }
sweep:
  participants: 1..8
cases:
  ritual: { mode: ritual }
  shared spell: { mode: shared }
measures: [success, backlash, dice]
