from games.service import sweep
from triapon_site.operations import pruning


@sweep.step
def prune() -> None:
    pruning.prune_if_due()
