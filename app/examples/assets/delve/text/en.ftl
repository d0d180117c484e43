language = English
continue = Continue
start = Descend
name = Name
quit = Quit

hermit = The hermit
nameless = stranger
hello = A flame! I have not seen one in forty years. Come closer, { $name }.
task = Light the three braziers, and the mountain will be warm again. But the Warden ate our last fire, and he will smell this one.
gift = Two things are left on my shelf. Take one.
potion-please = The potion, please.
bomb-please = The bomb. Obviously.
controls = Hold { $attack } to fight, and { $dash } dashes through harm. { $bag } opens your bag. A friend can join with a second pad, or the full stop key.

goal = { $left ->
    [0] The fires are lit
    [one] One brazier to light
   *[other] { $left } braziers to light
}
bag = Bag
bag-help = { $use } uses what is in the first slot. Choose a thing twice to use it now.
potion = Potion: heals every heart
bomb = Bomb: breaks foes and walls
blade = Moon blade: strikes twice as hard
charm = Charm: two more hearts

resume = Resume
end = Warm again!
again = Delve again
tally =
    Time: { $time }
    { $coins ->
        [one] One coin
       *[other] { $coins } coins
    }, { $falls ->
        [0] and no fall
        [one] and one fall
       *[other] and { $falls } falls
    }
