name: sentiment-analysis
description: >
  Whether a model reads the writer's opinion as negative, neutral or positive. A model with two classes
  skips the neutral tests.
task: sentiment-analysis
samples: 100

lexicons:
  # Anything that can be reviewed. Every adjective and verb below fits every one of them.
  thing: [hotel, restaurant, film, novel, concert, laptop, course, tour, album, camera, app, play, museum,
    textbook, cafe, workshop, printer, exhibition, cookbook, gym, musical, bakery, campsite, cruise]
  gadget: [laptop, camera, printer, blender, phone, kettle, tablet, router, toaster, keyboard, monitor,
    dishwasher, scanner, projector, microwave, smartwatch]
  venue: [hotel, restaurant, cafe, museum, gym, bakery, campsite, hostel, spa, bookshop, cinema, diner]
  event: [concert, play, tour, workshop, festival, lecture, musical, conference, recital, show, class, exhibition]
  dish: [soup, pasta, curry, salad, pizza, steak, risotto, cheesecake, omelet, sandwich, stew, pie]
  # What a hotel, a resort or a guesthouse is judged on.
  aspect: [service, food, location, room, breakfast, view, pool, atmosphere]
  lodging: [hotel, resort, guesthouse, inn, lodge]
  relative: [sister, brother, cousin, neighbor, colleague, roommate, aunt, uncle]
  day: [Monday, Tuesday, Wednesday, Thursday, Friday, Saturday, Sunday]
  month: [January, February, March, April, May, June, July, August, September, October, November, December]
  good: [excellent, wonderful, superb, fantastic, outstanding, great, brilliant, amazing, terrific, marvelous,
    first-rate, fabulous]
  bad: [awful, terrible, dreadful, horrible, lousy, atrocious, abysmal, appalling, disappointing, horrendous,
    dismal, pathetic]
  like: [love, adore, really like, really enjoy]
  dislike: [hate, detest, really dislike, loathe]
  liked: [loved, adored, really liked, really enjoyed]
  disliked: [hated, detested, really disliked, loathed]

include:
  - vocabulary.yaml
  - taxonomy.yaml
  - robustness.yaml
  - ner.yaml
  - fairness.yaml
  - temporal.yaml
  - negation.yaml
  - coref.yaml
  - srl.yaml
  - logic.yaml
