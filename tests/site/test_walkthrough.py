import re
import subprocess
from pathlib import Path

import pytest

pytestmark = [pytest.mark.live, pytest.mark.once, pytest.mark.slow]

PAGE = Path(__file__).parents[2] / "docs" / "walkthrough.md"


def test_the_walkthrough_runs_as_it_is_printed(site):
    script = re.search(r"```sh\n(.*?)```", PAGE.read_text(), re.DOTALL)[1]
    site.start()
    places = {"SITE": site.url, "MAIL": str(site.folder / "data" / "mail"), "no_proxy": "*"}
    done = subprocess.run(
        ["bash", "-c", script], env=site.env | places, capture_output=True, text=True, timeout=600
    )
    assert done.stderr == ""
    assert "Subject: [Your turn]" in done.stdout
    assert "'ranks': {" in done.stdout
    assert done.stdout.endswith(" solved\n")
