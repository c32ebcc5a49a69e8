from sbg_agents._cli import main

main()
