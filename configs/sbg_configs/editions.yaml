# What each edition changes in profiles.yaml. Shoot is 4 and Courage 3 unless given.
since_2018:
  boromir:        {courage: 6, might: 6, will: 1, fate: 0, special: [heroic_march]}
  frodo:          {shoot: 3, courage: 6, might: 2, will: 3, fate: 3}
  hobbit_militia: {shoot: 3}
  dwarf_warrior:  {courage: 4}
  wood_elf:       {shoot: 3, courage: 5}
  rohan_rider:    {wargear: [bow], swim: -1}
  orc:            {shoot: 5, courage: 2}
  moria_goblin:   {shoot: 5, courage: 2}
  warg_rider:     {shoot: 5, courage: 2}
  cave_troll:     {shoot: 5, special: [monster, terror]}
since_2024:
  boromir:               {fight: 7}
  minas_tirith_warrior:  {fight: 4}
  minas_tirith_captain:  {fight: 5}
  minas_tirith_spearman: {fight: 4}
  minas_tirith_archer:   {fight: 4}
  minas_tirith_banner:   {fight: 4}
  cave_troll:            {courage: 4}
  great_eagle:           {move: 4}
  # Cavalry is measured to the rider's head.
  rohan_rider:           {height: 1.8}
  warg_rider:            {height: 1.6}
