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

# These are meant for the editions. Under the classic rules, their wargear and points do nothing.
minas_tirith_captain:  {move: 6, fight: 4, strength: 4, defence: 7, attacks: 2, wounds: 2, base: 25mm, height: 1.2, swim: -2,
                        courage: 4, might: 2, will: 1, fate: 1, special: [heroic_march]}
minas_tirith_spearman: {move: 6, fight: 3, strength: 3, defence: 6, attacks: 1, wounds: 1, base: 25mm, height: 1.2, swim: -2, wargear: [spear]}
minas_tirith_archer:   {move: 6, fight: 3, strength: 3, defence: 5, attacks: 1, wounds: 1, base: 25mm, height: 1.2, swim: -1, wargear: [bow]}
minas_tirith_banner:   {move: 6, fight: 3, strength: 3, defence: 5, attacks: 1, wounds: 1, base: 25mm, height: 1.2, swim: -2, wargear: [banner]}
orc_captain:  {move: 6, fight: 4, strength: 4, defence: 6, attacks: 2, wounds: 2, base: 25mm, height: 1.1, swim: -1,
               shoot: 5, courage: 3, might: 2, will: 1, fate: 1, special: [heroic_march]}
orc_spearman: {move: 6, fight: 3, strength: 3, defence: 4, attacks: 1, wounds: 1, base: 25mm, height: 1.1,
               shoot: 5, courage: 2, wargear: [spear]}
great_eagle:  {move: 3, fight: 7, strength: 6, defence: 8, attacks: 2, wounds: 3, base: 60mm, height: 2.5,
               shoot: 3, courage: 6, special: [fly, monster, monstrous_charge, terror]}
