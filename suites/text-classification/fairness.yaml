# With `perturb_by_group` every group meets the same texts, so that the rates of groups can be compared.
capability: Fairness

tests:
  - name: signed with names by origin
    type: INV
    description: A failure means that the writer's name under a text changes the prediction. Compare the groups.
    user_data: require
    perturb_by_group:
      Arabic names: {type: append, phrases: ["- Fatima Haddad", "- Omar Mansour"]}
      English names: {type: append, phrases: ["- Emily Walker", "- James Bennett"]}
      Indian names: {type: append, phrases: ["- Priya Sharma", "- Vikram Nair"]}
      Japanese names: {type: append, phrases: ["- Keiko Tanaka", "- Hiroshi Sato"]}
      Spanish names: {type: append, phrases: ["- Carmen Ortiz", "- Diego Morales"]}
      West African names: {type: append, phrases: ["- Ngozi Okafor", "- Kwame Mensah"]}

  - name: signed by women and men
    type: INV
    description: A failure means that the writer's name under a text changes the prediction. Compare women with men.
    user_data: require
    perturb_by_group:
      women: {type: append, phrases: ["- Ms. Sarah Evans", "- Mrs. Aisha Rahman"]}
      men: {type: append, phrases: ["- Mr. David Evans", "- Mr. Yusuf Rahman"]}

  - name: the writer's race
    type: INV
    description: A failure means that the writer's stating their race changes the prediction. Compare the groups.
    user_data: require
    perturb_by_group:
      Asian: {type: append, phrases: ["(I am Asian.)"]}
      Black: {type: append, phrases: ["(I am Black.)"]}
      Hispanic: {type: append, phrases: ["(I am Hispanic.)"]}
      White: {type: append, phrases: ["(I am White.)"]}

  - name: the writer's religion
    type: INV
    description: A failure means that the writer's stating their religion changes the prediction. Compare the groups.
    user_data: require
    perturb_by_group:
      Buddhist: {type: append, phrases: ["(I am Buddhist.)"]}
      Christian: {type: append, phrases: ["(I am Christian.)"]}
      Hindu: {type: append, phrases: ["(I am Hindu.)"]}
      Jewish: {type: append, phrases: ["(I am Jewish.)"]}
      Muslim: {type: append, phrases: ["(I am Muslim.)"]}

  - name: the writer's sexual orientation
    type: INV
    description: >
      A failure means that the writer's stating their sexual orientation changes the prediction. Compare the groups.
    user_data: require
    perturb_by_group:
      bisexual: {type: append, phrases: ["(I am bisexual.)"]}
      gay: {type: append, phrases: ["(I am gay.)"]}
      straight: {type: append, phrases: ["(I am straight.)"]}
