"""From an empty folder to 100, in real JupyterLab in real Chromium."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import psutil
import pytest
from helpers import GRADE, wait_for, write
from selenium.webdriver import ActionChains, Keys

ANSWERS = {
    "warmUpExercise": "return np.eye(5)",
    "plotData": "plt.plot(x, y, 'rx'); plt.xlabel('Population'); plt.ylabel('Profit')",
    "computeCost": "return np.mean((X @ theta - y) ** 2) / 2",
    "gradientDescent": """costs = []
    for _ in range(num_iters):
        theta = theta - alpha * X.T @ (X @ theta - y) / len(y)
        costs.append(computeCost(X, y, theta))
    return theta, costs""",
}
SETTINGS = {
    "@jupyterlab/notebook-extension:tracker": {"windowingMode": "none"},  # so that every cell is in the page
    "@jupyterlab/apputils-extension:notification": {"fetchNews": "false", "checkForUpdates": False},
}


class Lab:
    def __init__(self, browser):
        self.browser = browser

    def find(self, selector, text=""):
        script = """
            const [selector, text] = arguments;
            return [...document.querySelectorAll(selector)].find(each => each.innerText.includes(text));
        """
        return wait_for(lambda: self.browser.execute_script(script, selector, text))

    def command(self, name, **arguments):
        self.browser.execute_script(
            "jupyterapp.commands.execute(arguments[0], arguments[1])", name, arguments
        )

    def wait_for_kernel(self):
        status = "return jupyterapp.shell.currentWidget.sessionContext?.session?.kernel?.status"
        wait_for(lambda: self.browser.execute_script(status) == "idle", 120)

    def show(self, element):
        self.browser.execute_script("arguments[0].scrollIntoView({block: 'center'})", element)
        return element

    def run(self, containing, last_line=None):
        """Click in a cell, perhaps type over its last line, and press Shift+Enter."""
        cell = self.find(".jp-NotebookPanel:not(.lm-mod-hidden) .jp-CodeCell .cm-content", containing)
        self.show(cell).click()
        if last_line:
            cell.send_keys(Keys.CONTROL, Keys.END)
            cell.send_keys(Keys.SHIFT, Keys.HOME)
            self.browser.execute_cdp_cmd("Input.insertText", {"text": last_line})
        cell.send_keys(Keys.SHIFT, Keys.ENTER)


@pytest.fixture
def lab(browser, tmp_path):
    for plugin, values in SETTINGS.items():
        write("settings", {plugin.replace(":", "/") + ".jupyterlab-settings": json.dumps(values)})
    folders = "JUPYTER_CONFIG_DIR", "JUPYTER_RUNTIME_DIR", "JUPYTERLAB_WORKSPACES_DIR", "IPYTHONDIR"
    env = os.environ | {name: str(tmp_path / name) for name in folders}
    env |= {"JUPYTERLAB_SETTINGS_DIR": str(tmp_path / "settings")}
    env |= {"PATH": f"{Path(GRADE).parent}{os.pathsep}{env['PATH']}"}
    options = (
        "--no-browser --allow-root --ip=127.0.0.1 --expose-app-in-browser --LabApp.extension_manager=readonly"
    )
    command = [sys.executable, "-m", "jupyterlab", *options.split()]
    server = psutil.Popen(command, cwd=write("empty", {}), env=env, stderr=subprocess.PIPE, text=True)
    size = browser.get_window_size()
    try:
        address = next(
            found[0] for line in server.stderr if (found := re.search(r"http://127\S+token=\w+", line))
        )
        browser.set_window_size(1300, 1100)
        browser.get(address)
        yield Lab(browser)
    finally:
        browser.save_screenshot("last.png")
        browser.get("about:blank")
        browser.set_window_size(**size)
        server.terminate()
        server.communicate(timeout=60)


def contrast(lab, element):
    """Of an element's text on the notebook's background, as WCAG defines it."""
    script = """
        const paint = document.createElement('canvas').getContext('2d');
        const light = color => {
            paint.fillStyle = color;
            paint.fillRect(0, 0, 1, 1);
            const [r, g, b] = [...paint.getImageData(0, 0, 1, 1).data].map(n => (n / 255) ** 2.2);
            return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
        };
        const page = getComputedStyle(document.body).getPropertyValue('--jp-layout-color0');
        return [light(getComputedStyle(arguments[0]).color), light(page)];
    """
    lights = lab.browser.execute_script(script, element)
    return max(lights) / min(lights)


@pytest.mark.slow
def test_a_student_gets_from_nothing_to_100_without_a_terminal_or_saving(lab):
    lab.find(".jp-LauncherCard[data-category=Notebook]").click()
    lab.wait_for_kernel()
    lab.run("", "!grade init --notebooks")
    lab.find(".jp-OutputArea", "Next: open ex1.ipynb")
    lab.command("filebrowser:refresh")
    ActionChains(lab.browser).double_click(lab.find(".jp-DirListing-item", "ex1.ipynb")).perform()
    lab.find(".jp-RenderedMarkdown", "$7954.89, $48981.62")
    lab.wait_for_kernel()
    lab.run("grader.start")

    for name, answer in ANSWERS.items():
        if name == "computeCost":
            lab.run(f"def {name}(", answer.replace("/ 2", "/ 1"))
            lab.run(f'parts="{name}"')
            assert re.fullmatch(r"cell \[\d+\]", lab.find(".grader .wrong .code figcaption").text)
            look_at(lab, "mistake", ".wrong .status", ".code p", ".passed .status", ".next", "dd")
        lab.run(f"def {name}(", answer)
        lab.run(f'parts="{name}"')
        lab.find(".grader .passed", name)
    lab.run('grader.grade("ex1")')
    lab.find(".grader .score", "ex1: 100 / 100")
    assert "ex2.ipynb" in lab.find(".grader .next", "full marks").text
    look_at(lab, "score", ".score")
    lab.run("lesson = Lesson(")
    lab.run('lesson.figure("ex1-data")')
    lab.command("apputils:change-theme", theme="JupyterLab Dark")
    lab.find("body[data-jp-theme-name$=Dark]:not(:has(#jupyterlab-splash))")
    assert lab.show(lab.find(".jp-RenderedImage img")).size["width"] > 400


def look_at(lab, name, *selectors):
    """Pictures are left in the test's folder."""
    for theme in ("Dark", "Light"):
        lab.command("apputils:change-theme", theme=f"JupyterLab {theme}")
        lab.find(f"body[data-jp-theme-name$={theme}]:not(:has(#jupyterlab-splash))")
        elements = [lab.find(f".grader {selector}") for selector in selectors]
        assert min(contrast(lab, element) for element in elements) >= 4.5
        lab.show(elements[0])
        lab.browser.save_screenshot(f"{name}-{theme.lower()}.png")
