"""Every method pairs the same rounds, with the same byes: those of tournaments paired by the site."""

from random import Random

from benchmarks.pairing import rivals, simulation

# Players, rounds, tournaments.
FIELDS = ((9, 4, 20), (12, 4, 20), (14, 5, 10), (18, 6, 4), (31, 7, 4), (100, 7, 2), (1000, 9, 1))
EXACT_UP_TO = 18


def measure(size, count, tournaments):
    found = {"site": [], "greedy": [], "optimum": []}
    slowest = tables_in_all = widest_colours = 0
    for seed in range(tournaments):
        for field, tables, byes, seconds in simulation.rounds(size, count, Random(seed)):
            playing = [entrant for entrant in field if entrant not in byes]
            found["site"].append(rivals.faults(tables))
            found["greedy"].append(rivals.faults(rivals.greedy(playing)))
            if size <= EXACT_UP_TO:
                found["optimum"].append(rivals.optimum(playing))
            slowest, tables_in_all = max(slowest, seconds), tables_in_all + len(tables)
        widest_colours = max(widest_colours, *(max(each.colours) - min(each.colours) for each in field))
    repeats = (str(sum(each for each, _ in rounds)) if rounds else "–" for rounds in found.values())
    spreads = (
        f"{sum(each for _, each in rounds) / simulation.POINT / tables_in_all:.2f}" if rounds else "–"
        for rounds in found.values()
    )
    cells = (size, f"{tournaments} × {count}", " / ".join(repeats), " / ".join(spreads), widest_colours)
    print("|", " | ".join(map(str, cells)), f"| {slowest:.2f} s |", flush=True)


if __name__ == "__main__":
    print("Repeats and spread: the site / greedy / the optimum\n")
    print("| Players | Tournaments × rounds | Repeats | Spread | Colour gap | Slowest round |")
    print("|---|---|---|---|---|---|")
    for each in FIELDS:
        measure(*each)
