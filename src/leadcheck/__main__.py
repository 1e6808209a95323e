from leadcheck.cli import main

main()
