title: GM's sheet
compact: true
shade: true
decimals: 0
parts:
  - chapter: Rokugan
  - table:
      caption: The casting roll, keeping 3
      system: roll-keep
      set: { keep: 3 }
      sweep: { roll: [3, 4, 5, 6, 8, 10, 12, 14, 16], tn: "10..50:5" }
  - table:
      caption: A circle under distraction
      system: rokugan
      set: { ring: 5, insight: 3, helper-ring: 4, mastery: 6 }
      sweep: { distraction: [0%, 1%, 2%, 5%, 10%], participants: 1..8 }
      measures: [success, backlash]
  - table:
      caption: When a helper loses focus
      system: rokugan
      set: { ring: 6, insight: 3, forced-break: helper }
      sweep: { willpower: 1..6, participants: 2..9 }
      measures: collapse
  - table:
      caption: Spotting the leader
      system: roll-keep
      set: { tn: 20 }
      sweep: { keep: 2..5, roll: 2..10 }

  - chapter: "Demon: the Fallen"
  - table:
      caption: The casting roll
      system: pool
      sweep: { dice: 1..12, difficulty: 3..10 }
      measures: [success, botch]
  - table:
      caption: Three successes from memory
      system: demon
      set: { lore: 5, needed: 3 }
      sweep: { rank: 1..5, faith: 1..10 }
  - table:
      caption: The cost in Faith
      system: demon
      set: { ankida-lores: 2 }
      sweep: { mudu: 0..4, lores: 1..8 }
      measures: cost
  - table:
      caption: Teaching a ritual
      system: demon-learning
      sweep: { charisma: 1..5, ability: 0..5 }
      measures: learned

  - chapter: Ceremony & Circles
  - table:
      caption: The leader's roll
      system: 3d6
      sweep: { skill: 6..16 }
      measures: [success, wondrous, gutter, flawed, warp]
  - table:
      caption: Buying certainty
      system: ceremony
      set: { magery: 4, qp: 2 }
      sweep: { skill: 6..14, congregation: "0..40:5" }
  - table:
      caption: The duration ladder
      system: ceremony
      set: { magery: 4, skill: 10, dice: 4, qp: 0 }
      sweep:
        duration: [instant, sunrise, month, year]
        congregation: [5, 10, 20, 30, 40, 50, 60, 80]
  - table:
      caption: Holy days
      system: ceremony
      set: { magery: 4, skill: 10, dice: 4, duration: month, qp: 0 }
      sweep:
        day: [ordinary, lesser, great]
        congregation: [10, 15, 20, 25, 30, 40, 50, 60]
