# The built-in profiles. Heights are estimates of the miniatures. Cavalry has the mount's Move and
# shoulder height, and the better Fight, Strength and Attacks of rider and mount.
minas_tirith_warrior: {move: 6, fight: 3, strength: 3, defence: 5, attacks: 1, wounds: 1, base: 25mm, height: 1.2, swim: -1}
boromir:        {move: 6, fight: 6, strength: 4, defence: 5, attacks: 3, wounds: 3, base: 25mm, height: 1.2}
frodo:          {move: 4, fight: 3, strength: 2, defence: 3, attacks: 1, wounds: 2, base: 25mm, height: 0.75}
hobbit_militia: {move: 4, fight: 1, strength: 2, defence: 3, attacks: 1, wounds: 1, base: 25mm, height: 0.75}
dwarf_warrior:  {move: 5, fight: 4, strength: 3, defence: 6, attacks: 1, wounds: 1, base: 25mm, height: 0.9, swim: -1}
wood_elf:       {move: 6, fight: 5, strength: 3, defence: 3, attacks: 1, wounds: 1, base: 25mm, height: 1.2, special: [woodland_creature]}
rohan_rider:    {move: 10, fight: 3, strength: 3, defence: 5, attacks: 1, wounds: 1, base: 40mm, height: 1.1, cavalry: true}
orc:            {move: 6, fight: 3, strength: 3, defence: 4, attacks: 1, wounds: 1, base: 25mm, height: 1.1}
moria_goblin:   {move: 5, fight: 2, strength: 3, defence: 4, attacks: 1, wounds: 1, base: 25mm, height: 0.9, special: [cave_dweller]}
uruk_hai:       {move: 6, fight: 4, strength: 4, defence: 5, attacks: 1, wounds: 1, base: 25mm, height: 1.2, swim: -1}
cave_troll:     {move: 6, fight: 6, strength: 6, defence: 6, attacks: 3, wounds: 3, base: 50mm, height: 2.2}
warg_rider:     {move: 10, fight: 3, strength: 4, defence: 4, attacks: 1, wounds: 1, base: 40mm, height: 1.1, cavalry: true}
