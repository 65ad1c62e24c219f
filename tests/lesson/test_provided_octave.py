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


def with_solutions(exercise, code):
    """The solutions come first on the path, so they take the place of the stubs."""
    return octave(code, f"solutions/{exercise}/octave", f"exercises/{exercise}/octave", f"data/{exercise}")


def test_exercise_4_checks_its_gradient_and_reads_the_digits():
    difference, accuracy = with_solutions(
        "ex4",
        """load ex4data1.mat; load ex4weights.mat;
        result = [checkNNGradients(3), mean(predict(Theta1, Theta2, X) == y)]""",
    )
    assert difference < 1e-9 and round(100 * accuracy, 1) == 97.9


def test_exercise_5_trains_and_draws_the_polynomial_that_python_finds():
    error, drawn = with_solutions(
        "ex5",
        """function plot(x, y, varargin), global drawn; drawn = y(1); end
        function hold(varargin), end
        global drawn; load ex5data1.mat;
        [features, mu, sigma] = featureNormalize(polyFeatures(X, 8));
        theta = trainLinearReg([ones(12, 1), features], y, 1);
        plotFit(X(1), X(1), mu, sigma, theta, 8);
        result = [linearRegCostFunction([ones(12, 1), features], y, theta, 0), ...
                  drawn - [1, features(1, :)] * theta]""",
    )
    np.testing.assert_allclose([error, drawn], [2.329853, 0], atol=1e-5)


def test_lab_2_descends_to_the_cost_that_python_finds():
    cost = with_solutions(
        "lab2",
        """chips = load('ex2data2.txt');
        [~, ~, J] = gradient_descent(map_feature(chips(:, 1), chips(:, 2)), chips(:, 3), zeros(27, 1), 0, ...
                                     @compute_cost_reg, @compute_gradient_reg, 1, 400, 1);
        result = J(end)""",
    )
    assert round(cost, 4) == 0.4431
