system: demon-learning
title: The ways to learn a ritual
description: >
  Study is sure and slow. A teacher can fail, but every spare success saves a day, until one day
  is left. Remembering takes no lessons, and a botch shuts the door.
sweep:
  rank: 1..5
cases:
  plain record: { method: record }
  magical record: { method: magical-record }
  poor teacher: { method: teacher, charisma: 2, ability: 1, teach-with: expression }
  fair teacher: { method: teacher, charisma: 3, ability: 2 }
  gifted teacher: { method: teacher, charisma: 4, ability: 4 }
  remembering, Legacy 1: { method: remember, legacy: 1 }
  remembering, Legacy 4: { method: remember, legacy: 4 }
measures: [learned, days, days-saved, botch]
