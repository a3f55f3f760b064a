"""The compiled half of the bots: the evaluation and the tree search. `games.search.searcher` drives it."""
