"""JupyterLab on loopback, driven in Chromium: for the tests, the benchmark and the README."""

import ast
import json
import os
import secrets
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import nbformat
from playwright.sync_api import Browser, Locator, Page, sync_playwright

from .gestures import LabDriver

CHROMIUM_ARGUMENTS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]
LAB_SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false"},
    "docmanager-extension/plugin": {"autosave": False},
}
PANEL = "window.jupyterapp.shell.currentWidget"
KERNEL = f"{PANEL}.sessionContext.session.kernel"
TRACK_MESSAGES_SCRIPT = f"""() => {{
    window.unhandledMessageIds = new Set();
    {KERNEL}.anyMessage.connect((_, {{direction, msg}}) => {{
        if (direction == "send" && msg.header.msg_type == "comm_msg")
            unhandledMessageIds.add(msg.header.msg_id);
    }});
    {KERNEL}.iopubMessage.connect((_, {{content, parent_header}}) => {{
        if (content.execution_state == "idle") unhandledMessageIds.delete(parent_header.msg_id);
    }});
}}"""


def find_chromium() -> str | None:
    """Return the path of the browser that CHROMIUM names, or of one on the PATH."""
    names = [os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, names)), None)


class Notebook:
    def __init__(self, page: Page) -> None:
        self.page = page

    def execute_command(self, name: str, **arguments: Any) -> None:
        script = "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }"
        self.page.evaluate(script, [name, arguments])

    def scroll_to_cell(self, index: int, selector: str = ":scope") -> Locator:
        """Render cell `index`, and centre its descendant `selector`, or else the whole cell."""
        self.page.evaluate(
            f"""async ([index, selector]) => {{
                const notebook = {PANEL}.content;
                const node = notebook.widgets[index].node;
                node.dataset.cell = index;
                await notebook.scrollToItem(index, "center");
                let top;
                do {{  // the cells above change height as they render
                    (node.querySelector(selector) ?? node).scrollIntoView({{block: "center"}});
                    top = node.getBoundingClientRect().top;
                    await new Promise(resolve => setTimeout(resolve, 80));
                }} while (top != node.getBoundingClientRect().top);
            }}""",
            [index, selector],
        )
        return self.page.locator(f'[data-cell="{index}"]')

    def run_cell(self, index: int) -> Locator:
        self.start_cell(index)
        self.wait_for_cell()
        return self.scroll_to_cell(index)

    def start_cell(self, index: int) -> None:
        """Run a cell without waiting for it."""
        self.page.evaluate(
            f"""index => {{
                {PANEL}.content.activeCellIndex = index;
                window.running = jupyterapp.commands.execute("notebook:run-cell");
            }}""",
            index,
        )

    def wait_for_cell(self) -> None:
        """Wait for the cell that was last started."""
        self.page.evaluate("async () => { await window.running }")

    def replace_cells(self, sources: Sequence[str]) -> None:
        """Replace every cell. This is faster than opening another notebook and kernel."""
        self.page.evaluate(
            f"""sources => {{
                const model = {PANEL}.model.sharedModel, old = model.cells.length;
                const cell = source => ({{cell_type: "code", source, metadata: {{trusted: true}}}});
                model.insertCells(old, sources.map(cell));
                model.deleteCellRange(0, old);
            }}""",
            list(sources),
        )

    def wait_until_kernel_idle(self) -> None:
        """Wait until the kernel has handled every widget message, and no other has followed."""
        self.page.wait_for_function(
            """async () => {
                while (window.unhandledMessageIds.size) await new Promise(requestAnimationFrame);
                await new Promise(requestAnimationFrame);  // widgets update asynchronously
                return !window.unhandledMessageIds.size;
            }"""
        )

    def evaluate_expression(self, expression: str) -> Any:
        """Return the value in the kernel of `expression`, whose repr must be a literal."""
        result = self.page.evaluate(
            f"""async value => {{
                const request = {{code: "", silent: true, user_expressions: {{value}}}};
                const reply = await {KERNEL}.requestExecute(request).done;
                return reply.content.user_expressions.value;
            }}""",
            expression,
        )
        if result["status"] != "ok":
            raise RuntimeError(f"{expression} raised {result['ename']}: {result['evalue']}")
        return ast.literal_eval(result["data"]["text/plain"])

    def show_lab(self, index: int) -> LabDriver:
        """Scroll to the lab that cell `index` has displayed, and wait until it is live."""
        lab = LabDriver(self.scroll_to_cell(index).locator(".lab"), self.wait_until_kernel_idle)
        lab.wait_until_idle()
        self.scroll_to_cell(index, ".lab")
        return lab

    def run_all(self) -> None:
        self.execute_command("notebook:run-all-cells")

    def get_outputs(self) -> list[list[dict[str, Any]]]:
        return self.page.evaluate(f"{PANEL}.model.toJSON().cells.map(cell => cell.outputs ?? [])")

    def close_page(self) -> None:
        self.page.evaluate(f"{PANEL}.sessionContext.shutdown()")
        self.page.close()


class JupyterLab:
    def __init__(self, browser: Browser, url: str, token: str, directory: Path) -> None:
        self.browser, self._url, self._token, self._directory = browser, url, token, directory

    @contextmanager
    def open_notebook(
        self, source: Path | Sequence[str], **page_options: Any
    ) -> Iterator[Notebook]:
        """Open a copy of a notebook, or a new one with the given cells, on a 1366×768 screen."""
        name = secrets.token_hex(4)
        if isinstance(source, Path):
            path = self._directory / source.name
            shutil.copy(source, path)
        else:
            path = self._directory / f"{name}.ipynb"
            cells = [nbformat.v4.new_code_cell(code) for code in source]
            kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
            nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), path)
        page_options.setdefault("viewport", {"width": 1366, "height": 768})
        page = self.browser.new_page(**page_options)
        page.set_default_timeout(90_000)
        page.goto(f"{self._url}lab/workspaces/{name}/tree/{path.name}?token={self._token}")
        page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.kernelDisplayStatus == 'idle'"
        )
        page.locator("#jupyterlab-splash").wait_for(state="detached")
        page.evaluate(TRACK_MESSAGES_SCRIPT)
        notebook = Notebook(page)
        try:
            yield notebook
        finally:
            notebook.close_page()


@contextmanager
def start_jupyterlab() -> Iterator[JupyterLab]:
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        home, token = Path(name), secrets.token_hex()
        server = _start_server(home, token)
        try:
            browser = playwright.chromium.launch(
                executable_path=find_chromium(), args=CHROMIUM_ARGUMENTS
            )
            yield JupyterLab(
                browser, wait_for_server_url(server, home / "runtime"), token, home / "lessons"
            )
            browser.close()
        finally:
            server.terminate()
            server.wait()


def wait_for_server_url(server: subprocess.Popen[bytes], runtime: Path) -> str:
    """Wait until a Jupyter server has written its URL to `runtime`."""
    deadline = time.monotonic() + 90
    while server.poll() is None and time.monotonic() < deadline:
        time.sleep(0.2)
        for file in runtime.glob("jpserver-*-open.html"):  # written after the .json file
            return json.loads(file.with_name(file.name[:-10] + ".json").read_text())["url"]
    raise RuntimeError("JupyterLab did not start.")


def _start_server(home: Path, token: str) -> subprocess.Popen[bytes]:
    """Start a server that neither reads nor changes the user's own settings."""
    for plugin, values in LAB_SETTINGS.items():
        file = home / "settings" / "@jupyterlab" / f"{plugin}.jupyterlab-settings"
        file.parent.mkdir(parents=True)
        file.write_text(json.dumps(values))
    (home / "lessons").mkdir()
    directories = {
        "IPYTHONDIR": "ipython",
        "JUPYTER_CONFIG_DIR": "config",
        "JUPYTER_DATA_DIR": "data",
        "JUPYTER_RUNTIME_DIR": "runtime",
        "JUPYTERLAB_SETTINGS_DIR": "settings",
        "JUPYTERLAB_WORKSPACES_DIR": "workspaces",
    }
    environment = os.environ | {
        key: str(home / directory) for key, directory in directories.items()
    }
    options = [
        "--no-browser",
        "--allow-root",
        "--ip=127.0.0.1",
        "--port=0",  # servers that start together would otherwise both choose 8888
        "--expose-app-in-browser",
        "--LabApp.extension_manager=readonly",
    ]
    return subprocess.Popen(
        [sys.executable, "-m", "jupyterlab", *options],
        cwd=home / "lessons",
        env=environment | {"JUPYTER_TOKEN": token, "PYTHONPATH": str(Path(__file__).parents[1])},
        stderr=subprocess.DEVNULL,
    )
