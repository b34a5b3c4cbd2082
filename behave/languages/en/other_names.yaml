# What the judge `equivalent` knows of names. Within a group, `_` stands for a space.

# The first of a group is the full name. Two short forms need not be one name: Ted is not Eddie.
first_names:
  - Abraham Abe
  - Albert Al Bert
  - Alexander Alex Aleksandr Sasha
  - Alexandra Alex Sasha
  - Alfred Al Alfie Fred
  - Andrew Andy Drew
  - Anthony Tony
  - Arthur Art
  - Barbara Barb
  - Benjamin Ben Benny
  - Bernard Bernie
  - Bradley Brad
  - Catherine Cathy Cate Kate Katherine
  - Charles Charlie Chuck
  - Christine Chris
  - Christopher Chris Kit
  - Cynthia Cindy
  - Daniel Dan Danny
  - David Dave Davy
  - Deborah Deb Debbie
  - Donald Don Donnie
  - Douglas Doug
  - Edward Ed Eddie Ned Ted Teddy
  - Elizabeth Elisabeth Beth Betsy Betty Liz Lizzie
  - Eugene Gene
  - Francis Frank
  - Frederick Fred Freddie Freddy
  - Geoffrey Geoff
  - Gerald Gerry Jerry
  - Gregory Greg
  - Harold Hal Harry
  - Henry Hank Harry
  - Jacob Jake
  - Jacqueline Jackie
  - James Jim Jimmy Jamie
  - Jeffrey Jeff
  - Jennifer Jen Jenny
  - Jessica Jess
  - John Johnny
  - Jonathan Jon
  - Joseph Joe Joey Josef
  - Joshua Josh
  - Judith Judy
  - Katherine Kate Katie Kathy
  - Kenneth Ken Kenny
  - Kimberly Kim
  - Lawrence Larry Laurence
  - Leonard Len Lenny
  - Margaret Maggie Meg Peggy
  - Matthew Matt
  - Michael Mike Mick Mickey
  - Muhammad Mohammed Mohammad Mohamed Muhammed
  - Nathaniel Nat Nate
  - Nicholas Nick Nicolas
  - Pamela Pam
  - Patricia Pat Patty Trish
  - Patrick Pat Paddy
  - Peter Pete Pyotr
  - Philip Phil
  - Raymond Ray
  - Rebecca Becky
  - Richard Dick Rich Richie Rick Ricky
  - Robert Bob Bobby Rob Robbie
  - Ronald Ron Ronnie
  - Russell Russ
  - Samantha Sam
  - Samuel Sam Sammy
  - Stanley Stan
  - Stephen Steven Steve Stevie
  - Susan Sue Susie
  - Theodore Ted Teddy Theo
  - Thomas Tom Tommy
  - Timothy Tim
  - Victoria Vicky
  - Vincent Vince
  - Walter Walt
  - William Bill Billy Will Willie
  - Zachary Zach Zack

titles: >
  Mr Mrs Ms Miss Madame Dr Doctor Prof Professor Sir Dame Lord Lady King Queen Prince Princess Emperor Empress Pope
  President Senator Governor Mayor Chancellor Judge Justice General Admiral Captain Colonel Saint St Reverend

# Each of a group names the same. Three initials or more, such as FDA, need no entry.
same_names:
  - United_States_of_America United_States USA US America
  - United_Kingdom UK Great_Britain Britain
  - Soviet_Union USSR
  - Russian_Federation Russia
  - Netherlands Holland
  - Czech_Republic Czechia
  - Republic_of_Korea South_Korea
  - Ivory_Coast Côte_d'Ivoire
  - Myanmar Burma
  - Türkiye Turkey
  - Eswatini Swaziland
  - Mumbai Bombay
  - Kolkata Calcutta
  - Chennai Madras
  - Bengaluru Bangalore
  - Beijing Peking
  - Kyiv Kiev
  - Ho_Chi_Minh_City Saigon
  - First_World_War World_War_I World_War_1 World_War_One WWI WW1
  - Second_World_War World_War_II World_War_2 World_War_Two WWII WW2
  - New_Delhi Delhi
  - United_Nations UN
  - European_Union EU
  - North_Korea Democratic_People's_Republic_of_Korea

# These are the same within a name too.
short_forms:
  - Saint St
  - Street St
  - Road Rd
  - Avenue Ave
  - Mount Mt
  - Fort Ft
  - Junior Jr
  - Senior Sr
  - Monday_to_Friday Monday_through_Friday Monday-Friday Mon-Fri weekdays
  - Monday Mon
  - Tuesday Tue Tues
  - Wednesday Wed
  - Thursday Thu Thurs
  - Friday Fri

# A country and its adjective, where the one does not begin as the other does.
peoples:
  - France French
  - Spain Spanish
  - Netherlands Dutch
  - Switzerland Swiss
  - Denmark Danish
  - Finland Finnish
  - Poland Polish
  - Ireland Irish
  - Scotland Scottish
  - England English
  - Wales Welsh
  - Britain British
  - Greece Greek
  - Thailand Thai
  - United_States American

# These say what sort of thing a name is for. "Pacific" names the Pacific Ocean, and "ocean" does not.
sorts_of_things: >
  ocean sea river lake bay gulf island mount mountain desert valley city town county state province republic
  kingdom empire dynasty street road bridge park stadium university college school company corporation inc ltd
  club fc party church war battle treaty act age period era language

# Before a role, these make it another.
making_another: vice deputy assistant step- grand- great- half- ex-
other_places: >
  North_America South_America Central_America Latin_America South_Africa South_Sudan West_Virginia
  Northern_Ireland Equatorial_Guinea French_Guiana American_Samoa Inner_Mongolia Baja_California
  British_Columbia Papua_New_Guinea Guinea-Bissau

# An answer with one of a pair is no part of a reference with the other.
opposites:
  - bc ad
  - before after
  - more less
  - over under
  - north south
  - east west
  - left right
  - upper lower
  - jr sr
