from triapon_site.cli import main

main()
