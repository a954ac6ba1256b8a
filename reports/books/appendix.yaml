title: "Appendix A: The odds of ritual magic"
shade: true
decimals: 0
labels:
  rokugan:
    participants: Shugenja
    mastery: Mastery
    success: The kami answer
  roll-keep:
    success: The roll succeeds
  demon:
    success: The ritual takes hold
  ceremony:
    success: The rite holds
    congregation: Givers
    day: { ordinary: Ordinary day, lesser: Lesser holy day, great: Great feast }
    duration:
      { instant: An instant, sunrise: Until sunrise, month: A month, year: A year and a day }
parts:
  - text: >
      This appendix gives the odds of group magic in three games, for the player who is about to
      gather a circle and the game master who must set its price. A darker cell has a higher
      figure. Only what is certain is printed as 0% or 100%.

  - heading: "Rokugan: circles of shugenja"
  - text: >
      Each helper adds half their Ring to the leader's dice. Left in peace, a larger circle is never
      the worse for it. But every helper is one more mind that can wander, and the Willpower roll to
      hold the ritual together grows harder with each of them.
  - table:
      caption: A circle that is left in peace
      system: rokugan
      set: { ring: 5, insight: 3, helper-ring: 4 }
      sweep: { mastery: 3..9, participants: 1..8 }
      notes:
        - The leader has Ring 5 and Insight Rank 3, and counts among the shugenja. Each helper has Ring 4.
  - figure:
      caption: When one more helper does harm
      system: rokugan
      set: { ring: 5, insight: 3, helper-ring: 4, mastery: 6 }
      sweep: { participants: 1..8 }
      cases:
        A quiet shrine (0.5%): { distraction: 0.5% }
        A crowded court (2%): { distraction: 2% }
        A battlefield (5%): { distraction: 5% }
      measures: [success, backlash]
      notes:
        - The circle of Table 1, at Mastery 6. The leader has Willpower 3, and each helper 2.
        - In brackets is the chance that one shugenja loses focus in one action. Backlash means that someone is wounded.
  - table:
      caption: The same circle under distraction
      system: rokugan
      set: { ring: 5, insight: 3, helper-ring: 4, mastery: 6 }
      sweep: { distraction: [0.5%, 1%, 2%, 5%, 10%], participants: 1..8 }
      notes:
        - At Mastery 6. Distraction is the chance that one shugenja loses focus in one action.
  - text: >
      When a helper does break, all rests on the leader's Combined Effort roll. It stops growing at
      ten dice, while its TN goes on rising with the circle.
  - table:
      caption: Holding the ritual when a helper breaks
      system: rokugan
      set: { ring: 6, insight: 3, forced-break: helper }
      sweep: { willpower: 2..6, participants: 2..9 }
      measures: collapse
      labels: { willpower: Leader's Willpower, collapse: The ritual collapses }
      notes:
        - One helper loses focus, and nobody else does. The leader has Ring 6 and Insight Rank 3.
  - table:
      caption: Spotting the leader
      system: roll-keep
      set: { tn: 20 }
      sweep: { keep: 2..5, roll: 5..10 }
      notes:
        - An onlooker finds who leads a ritual with Spellcraft, at TN 20.

  - heading: "Demon: rituals of the Fallen"
  - text: >
      The ankida rolls Faith, with dice for Lore if the ritual is cast from memory. A magical record
      gives two dice in their place, and a plain record gives none.
  - figure:
      caption: From memory, or from a record
      system: demon
      set: { lore: 5, needed: 3 }
      sweep: { source: [memory, magical, plain], rank: 1..5, faith: 1..6 }
      notes:
        - An ankida with Lore 5, and a ritual that needs three successes.
  - table:
      caption: The casting roll
      system: pool
      sweep: { dice: 3..8, difficulty: 4..10 }
      measures: [success, botch]
      notes:
        - One success is enough. A botch is a roll with no success and at least one 1.
  - text: >
      A ritual costs a point of Faith, and one more for each Lore after the first. Each mudu takes
      one of those further points away.
  - table:
      caption: What the mudu save
      system: demon
      set: { ankida-lores: 2 }
      sweep: { mudu: 0..4, lores: 1..8 }
      measures: cost
      notes:
        - The ankida has two of the Lores, and none is primary. × marks a ritual that cannot be cast without a mudu.
  - table:
      caption: Learning a ritual of the third rank
      system: demon-learning
      set: { rank: 3 }
      cases:
        From a plain record: { method: record }
        From a poor teacher: { method: teacher, charisma: 2, ability: 1, teach-with: expression }
        From a fair teacher: { method: teacher, charisma: 3, ability: 2 }
        From a gifted teacher: { method: teacher, charisma: 4, ability: 4 }
        By remembering, with Legacy 1: { method: remember, legacy: 1 }
        By remembering, with Legacy 4: { method: remember, legacy: 4 }
      measures: [learned, botch, days]
      labels: { cases: How it is learned }
      shade: false
      notes:
        - The poor teacher rolls three dice of Expression, and the others five and eight of Instruction.
        - A teacher saves one of the days for each success after the first. Remembering takes no lessons.

  - heading: "Ceremony & Circles: rites and their givers"
  - text: >
      A rite is paid for in QP, one from each giver. Every five that are left over add a point to the
      leader's skill, until Magery allows no more. Nothing that can be bought touches a natural 17
      or 18.
  - table:
      caption: Buying certainty
      system: ceremony
      set: { magery: 4, qp: 2 }
      sweep: { skill: 6..14, congregation: "0..40:5" }
      notes:
        - A leader of Magery 4 sets two Magic Dice, and pays for them without the givers.
  - table:
      caption: The duration ladder
      system: ceremony
      set: { magery: 4, skill: 10, dice: 4, qp: 0 }
      sweep:
        duration: [instant, sunrise, month, year]
        congregation: [5, 10, 20, 30, 40, 50, 60, 80]
      notes:
        - Four Magic Dice, and a leader of Magery 4 and skill 10. A dash marks a rite that the givers cannot pay for.
  - figure:
      caption: Why everyone waits for the feast
      system: ceremony
      set: { magery: 4, skill: 10, dice: 6, duration: month, qp: 4 }
      sweep: { congregation: "0..70:2" }
      cases:
        Ordinary day: { day: ordinary }
        Lesser holy day: { day: lesser }
        Great feast: { day: great }
      notes:
        - A month-long working of six dice, which costs 30 QP. The leader has Magery 4 and skill 10, and gives 4 QP.
  - text: >
      A tended working is paid for at every dawn. The rules do not say whether that is a new rite,
      and over a year this one ruling decides whether a warp is rare or likely.
  - figure:
      caption: A year of tending
      system: ceremony-upkeep
      set: { method: tended }
      sweep: { days: [1, 30, 60, 90, 120, 150, 180, 210, 240, 270, 300, 330, 366] }
      cases:
        One roll in all: { tended-roll: once }
        A roll at every dawn: { tended-roll: daily }
      measures: warp
      labels: { warp: At least one warp, days: Days tended }
      notes:
        - A working of two dice, tended by a leader of Magery 4 and skill 12 with twenty givers.
