capability: SRL

lexicons:
  others: [The critics, My friends, Most reviewers, My colleagues, People online]
  them: [the critics, my friends, most reviewers, my colleagues, people online]

tests:
  - name: the writer's opinion comes last
    type: MFT
    description: A failure means that other people's opinion outweighs the writer's, which follows it.
    templates:
      - {text: "{others} say the {thing} is {bad}, but I say it is {good}.", label: positive}
      - {text: "{others} say the {thing} is {good}, but I say it is {bad}.", label: negative}
      - {text: "Although {them} {disliked} the {event}, I {liked} it.", label: positive}
      - {text: "Although {them} {liked} the {event}, I {disliked} it.", label: negative}
      - {text: "Never mind that {them} find it {bad}: to me this {thing} is {good}.", label: positive}
      - {text: "Never mind that {them} find it {good}: to me this {thing} is {bad}.", label: negative}

  - name: the writer's opinion comes first
    type: MFT
    description: A failure means that other people's opinion outweighs the writer's, which comes before it.
    templates:
      - {text: "I think the {thing} is {good}, even if {them} call it {bad}.", label: positive}
      - {text: "I think the {thing} is {bad}, even if {them} call it {good}.", label: negative}
      - {text: "I {liked} the {event}, unlike {them}, who {disliked} it.", label: positive}
      - {text: "I {disliked} the {event}, unlike {them}, who {liked} it.", label: negative}
      - {text: "For me this {thing} is {good}. {others} are wrong to call it {bad}.", label: positive}
      - {text: "For me this {thing} is {bad}. {others} are wrong to call it {good}.", label: negative}

  - name: which side of a comparison
    type: MFT
    description: A failure means that the model does not see whether the thing under review wins or loses.
    templates:
      - {text: "This {thing} is far better than every other one I have tried.", label: positive}
      - {text: "Every other {thing} I have tried is far better than this one.", label: negative}
      - {text: "This {venue} puts all the others in {city} to shame.", label: positive}
      - {text: "All the others in {city} put this {venue} to shame.", label: negative}

  - name: a question and its answer
    type: MFT
    description: A failure means that the model judges the words of a question instead of the writer's answer.
    lexicons:
      affirmed: ["Yes", Absolutely, Definitely, Without a doubt]
      denied: ["No", Not at all, Absolutely not, Not in the least]
    templates:
      - {text: "Would I recommend this {thing}? {affirmed}.", label: positive}
      - {text: "Would I recommend this {thing}? {denied}.", label: negative}
      - {text: "Was the {event} worth the money? {affirmed}.", label: positive}
      - {text: "Was the {event} worth the money? {denied}.", label: negative}
      - {text: "Do I regret buying this {gadget}? {affirmed}.", label: negative}

  - name: asking for an opinion
    type: MFT
    description: A failure means that the model takes an open question for the writer's own opinion.
    label: neutral
    templates:
      - "Can anyone tell me whether this {thing} is good or bad?"
      - "Did your {relative} like or dislike the {event}?"
      - "What did {them} think of the {thing}?"

  - name: active and passive
    type: INV
    description: A failure means that the same statement gets different predictions in the active and the passive.
    lexicons:
      affected: [delighted, impressed, charmed, disappointed, annoyed, frustrated]
      treated: [welcomed, looked after, ignored, insulted, overcharged]
      changed: [ruined, spoiled, improved, revitalized]
    templates:
      - ["The {thing} {affected} us.", "We were {affected} by the {thing}."]
      - ["The staff at the {venue} {treated} us.", "We were {treated} by the staff at the {venue}."]
      - ["The new manager has {changed} this {venue}.", "This {venue} has been {changed} by the new manager."]
