import sys

from games.search.tuning import main

main(sys.argv[1:])
