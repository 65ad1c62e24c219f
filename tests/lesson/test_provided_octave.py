"""The Octave files that students are given, in real Octave."""

import json
import subprocess

import numpy as np
from helpers import REPO, needs_octave

pytestmark = needs_octave


def octave(code, *folders):
    """Run the code, and return its variable `result`."""
    paths = [f"--path={REPO / folder}" for folder in (*folders, "exercises/common")]
    command = ["octave-cli", "--norc", *paths, "--eval", f"{code}; disp(jsonencode(result))"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    return json.loads(done.stdout.splitlines()[-1])


VALLEY = """
    function [cost, slope] = valley(x, sign)
      cost = 100 * (x(2) - x(1) ^ 2) ^ 2 + (1 - x(1)) ^ 2;
      slope = sign * [-400 * x(1) * (x(2) - x(1) ^ 2) - 2 * (1 - x(1)), 200 * (x(2) - x(1) ^ 2)];
    end
"""


def test_fmincg_finds_the_bottom_of_a_curved_valley_and_keeps_to_its_limit():
    x, costs, limited, uphill = octave(f"""{VALLEY}
        [x, costs] = fmincg(@(x) valley(x, 1), [-1.2; 1]);
        [~, ~, limited] = fmincg('valley', [-1.2; 1], optimset('MaxIter', 3), 1);
        result = {{x, costs, limited, fmincg(@(x) valley(x, -1), [-1.2; 1])}}""")
    np.testing.assert_allclose(x, [1, 1], atol=1e-6)
    assert len(costs) < 100 and costs == sorted(costs, reverse=True)
    assert limited == 3
    assert uphill == [-1.2, 1]  # a wrong gradient ends the search


def test_fmincg_steps_back_from_a_cost_that_is_not_a_real_number():
    x = octave("result = fmincg(@(x) deal(20 * x - log(x), 20 - 1 / x), 0.5)")
    np.testing.assert_allclose(x, 0.05, atol=1e-6)


def test_display_data_lays_pictures_out_by_column():
    sheet = octave("""
        function varargout = imagesc(varargin), varargout = {0}; end
        function colormap(varargin), end
        function axis(varargin), end
        [~, result] = displayData([1 2 3 4; 0 0 0 0])""")
    assert sheet[1:3] == [[-1, 0.25, 0.75, -1, 0, 0, -1], [-1, 0.5, 1, -1, 0, 0, -1]]
