"""The class page and the feedback pages, in real Chromium."""

import json
import os
import zipfile
from pathlib import Path

import pytest
from downloads import (
    HOSTILE,
    NEGATED,
    as_download,
    grade_tax,
    moodle,
    result,
    scores,
    succeed,
    tax,
    tax_course,
)
from helpers import GRADE, notebook, run, write
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait

VILLAIN = "<img src=x onerror=document.title=1>"


def visit(browser, path):
    browser.get(Path(path).resolve().as_uri())
    assert browser.execute_script("return performance.getEntriesByType('resource').length") == 0
    assert browser.execute_script("return document.querySelectorAll('img, link').length") == 0
    assert browser.execute_script("return document.documentElement.scrollWidth <= innerWidth")
    assert browser.title.startswith("tax")
    return browser.find_element("tag name", "body").text


def shown(within, selector):
    return [
        each.text.strip() for each in within.find_elements("css selector", selector) if each.is_displayed()
    ]


def opened(browser, student):
    """The group that the student is in."""
    group = browser.find_element("xpath", f"//details[contains(@class, 'group')][.//a[text()='{student}']]")
    browser.execute_script("arguments[0].scrollIntoView({block: 'center'})", group)
    group.find_element("tag name", "summary").click()
    WebDriverWait(browser, 30).until(lambda _: group.find_elements("tag name", "button"))
    return group


def test_a_group_shows_its_code_and_its_command_adjusts_it(browser):
    tax_course()
    odd = "len(prices) ** 9.5 + 1234"
    work = {
        "ann": tax(f"{NEGATED}  # {HOSTILE}"),
        VILLAIN: tax(NEGATED),
        "bob": tax(gross=odd),
        "cy": {"work.ipynb": notebook("import numpy", tax(gross=odd)["work.py"])},
        "di": tax(),
    }
    grade_tax(
        as_download({f"{name}/{file}": code for name, files in work.items() for file, code in files.items()})
    )
    assert "5 of 5 submissions" in visit(browser, "out/index.html")
    assert shown(browser, "#scores tr")[1:] == ["100 1", "60 2", "40 2"]
    assert shown(browser, ".group .count") == ["2", "2"]
    named = opened(browser, "ann")
    assert HOSTILE in named.text and VILLAIN in named.text and "--mistake wrong-sign --part due" in named.text

    group = opened(browser, "bob")
    assert shown(group, "figcaption") == ["work.py", "work.ipynb, cell 2"] and odd in group.text
    comment = f'It\'s $HOME `x` "!" {HOSTILE}'
    group.find_element("css selector", "[type=number]").send_keys("12.5")
    group.find_element("css selector", "[type=text]").send_keys(comment)
    path = {"PATH": f"{Path(GRADE).parent}{os.pathsep}{os.environ['PATH']}"}
    assert run("-c", shown(group, ".command")[0], program="bash", env=path).returncode == 0
    assert scores() == {VILLAIN: "40", "ann": "40", "bob": "72.5", "cy": "72.5", "di": "100"}

    assert comment in visit(browser, "out/index.html")
    assert shown(browser, ".done") == ["adjusted"]
    for _ in range(2):
        browser.find_element("xpath", "//table[@id='students']//button[text()='Score']").click()
    assert shown(browser, "#students td:nth-child(2)") == ["100", "72.5", "72.5", "40", "40"]
    Select(browser.find_element("id", "order")).select_by_value("open")
    assert shown(browser, ".group b") == ["due", "gross"]
    browser.find_element("id", "search").send_keys("CY")
    assert shown(browser, ".group b") == ["gross"] and shown(browser, "#students a") == ["cy"]

    text = visit(
        browser, browser.find_element("link text", "cy").get_attribute("href").removeprefix("file://")
    )
    assert "Your mark: 72.5 / 100" in text and "60 / 100" in text and comment in text
    assert not browser.find_elements("tag name", "script") and "bob" not in browser.page_source


def test_students_with_the_same_repair_are_grouped_and_never_receive_it(browser):
    tax_course()
    in_a_cell = {"work.ipynb": notebook("rate = 0.2", tax(due="rate + prices")["work.py"])}
    grade_tax(as_download(moodle(1, tax(due="prices + 0.2"), "Ann") | moodle(2, in_a_cell, "Bob")))
    visit(browser, "out/index.html")
    group = opened(browser, "Ann (1)")
    assert shown(group, ".tag") == ["repair: + → *"] and shown(group, ".count") == ["2"]
    assert [line.split(None, 1) for line in shown(group, "mark, ins")] == [
        ["2", "return prices + 0.2"],
        ["+", "return prices * 0.2"],
        ["2", "return rate + prices"],
        ["+", "return rate * prices"],
    ]
    assert shown(group, "mark b") == ["prices + 0.2", "rate + prices"]

    succeed(*shown(group, ".command")[0].replace(" N", " 30").split()[1:])
    assert scores() == {"1": "70", "2": "70"}
    zipfile.ZipFile("out/feedback.zip").extractall("returned")
    pages = [*Path("returned").glob("*/*.html"), *Path("out/feedback").iterdir()]
    assert len(pages) == 4 and not Path("out/store/searches").exists()
    for each in pages:
        text = visit(browser, each) + browser.page_source
        assert " + " in text and "prices * 0.2" not in text and "rate * prices" not in text


@pytest.mark.slow
def test_the_class_page_stays_small_and_works_with_2000_students(browser):
    """One real result of each kind is copied, each time with other code."""
    tax_course()
    write("class/a", tax(NEGATED)), write("class/b", tax(gross="len(prices) ** 9.5"))
    grade_tax()
    for number in range(1998):
        record = json.dumps(result("ab"[number % 2]) | {"student": f"s{number}"})
        write("out/results", {f"s{number}.json": record.replace("(prices):", f"(prices):  # v{number}x")})
    succeed("adjust", "out")
    assert "2000 of 2000" in visit(browser, "out/index.html")
    assert browser.execute_script("return document.body.scrollHeight") < 2000
    assert browser.execute_script("return document.querySelectorAll('*').length") < 40_000
    assert shown(browser, ".group .count") == ["1000", "1000"]
    browser.find_element("id", "search").send_keys("v1997x")
    group = opened(browser, "s1997")
    assert shown(group, ".version:not([hidden]) a") == ["s1997"]
