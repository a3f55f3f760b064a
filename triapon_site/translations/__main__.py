import sys

from triapon_site.translations.command import main

sys.exit(main(sys.argv[1:]))
