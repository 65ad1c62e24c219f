"""The pages, in real Chromium."""

from pathlib import Path

from helpers import RIGHT, WRONG_COST, run, warm_up_that_first, write

import grader

HOSTILE = "<img src=x onerror=document.title=1><script>document.title=1</script>"
UPHILL = {"gradientDescent.py": RIGHT["gradientDescent.py"].replace("theta - alpha", "theta + alpha")}


def visit(browser, path):
    browser.get(Path(path).resolve().as_uri())
    assert browser.execute_script("return performance.getEntriesByType('resource').length") == 0
    assert browser.execute_script("return document.querySelectorAll('script, img, link').length") == 0
    assert browser.execute_script("return document.documentElement.scrollWidth <= innerWidth")
    return browser.find_element("tag name", "body").text


def texts(browser, selector):
    return [element.text for element in browser.find_elements("css selector", selector)]


def test_the_report_shows_verdicts_the_students_plot_and_both_cost_curves(browser):
    plot = {"plotData.py": RIGHT["plotData.py"].replace("Profit in", HOSTILE)}
    run(
        "ex1",
        write("work", warm_up_that_first(f"raise ValueError({HOSTILE!r})") | UPHILL | plot),
        "--format",
        "html",
        "--output",
        "page.html",
    )
    text = visit(browser, "page.html")
    assert "40 / 100" in text and "wrong: wrong-sign" in text and HOSTILE in text
    assert any(label.startswith("<img") for label in texts(browser, "#plotData svg text"))
    (points,) = browser.find_elements("css selector", "#plotData .series")
    assert points.get_attribute("d").count("M") == 30 and points.size["width"] > 200
    right, theirs = (
        curve.rect for curve in browser.find_elements("css selector", "#gradientDescent .series")
    )
    assert theirs["y"] + theirs["height"] <= right["y"] + 2  # the cost climbs, where it should fall


def test_a_notebook_cell_shows_the_same_page(browser):
    write(
        ".",
        {
            "cell.html": "<meta charset=utf-8>"
            + grader.grade("ex1", write("work", RIGHT | WRONG_COST))._repr_html_()
        },
    )
    visit(browser, "cell.html")
    assert texts(browser, ".score") == ["ex1: 70 / 100"]


def test_the_report_marks_the_faulty_piece_in_the_students_own_code(browser):
    cost = f"""def computeCost(X, y, theta):
    # {HOSTILE}
    print("errors", len(y), sep="\\n")
    errors = X @ theta + y  # {HOSTILE}
    return errors @ errors / (2 * len(y))
"""
    run("ex1", write("work", {"computeCost.py": cost}), "--format", "html", "--output", "page.html")
    visit(browser, "page.html")
    assert texts(browser, ".code mark") == ["X @ theta + y"] and texts(browser, ".faulty span") == ["4"]
    assert texts(browser, ".code code") == cost.splitlines() and texts(browser, "dd")[-1] == "errors\n3"
    browser.find_element("tag name", "summary").click()
    assert "print(computeCost(np.array(" in texts(browser, ".replay")[0]


def test_the_chart_shows_a_difference_that_is_small_beside_the_cost(browser):
    update = "theta = theta - alpha * X.T @ (X @ theta - y) / len(y)"
    in_turn = "for j in range(2):\n            theta[j] -= alpha * X[:, j] @ (X @ theta - y) / len(y)"
    work = write("work", RIGHT | {"gradientDescent.py": RIGHT["gradientDescent.py"].replace(update, in_turn)})
    run("ex1", work, "--seed", 1, "--format", "html", "--output", "page.html")
    assert "sequential-update" in visit(browser, "page.html")
    right, theirs = (each.rect for each in browser.find_elements("css selector", "#gradientDescent .series"))
    assert theirs["height"] > right["height"] + 100
