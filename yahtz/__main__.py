from yahtz.cli import main

main()
