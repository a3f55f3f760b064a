"""Why a solution works, and which ideas it uses."""
