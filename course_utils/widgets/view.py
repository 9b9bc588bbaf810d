"""A lab in Jupyter: stock ipywidgets controls above an anywidget canvas.

This module only relays messages. `labs/engine/protocol.py` describes and answers them.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace
from html import escape
from pathlib import Path
from typing import Any
from zlib import crc32

import anywidget
import ipywidgets
import traitlets
from IPython.display import display
from threadpoolctl import ThreadpoolController

from ..graphics.picture import Picture
from ..text.language import translate
from .cells import close_on_rerun

BLAS = ThreadpoolController().select(user_api="blas")

type Message = Mapping[str, Any]
type Connector = Callable[[Callable[[Message], None]], Any]


def _read_assets(*names: str) -> str:
    return "\n".join((Path(__file__).parent / "static" / name).read_text("utf-8") for name in names)


class Canvas(anywidget.AnyWidget):
    _esm = _read_assets("canvas.js", "jupyter.js")  # a Blob URL cannot import a relative module
    _css = _read_assets("canvas.css", "jupyter.css")
    html = traitlets.Unicode().tag(sync=True)


def display_lab(connect: Connector, picture: Picture) -> None:
    """Display live widgets, and then `picture`, which shows only where they cannot run."""
    picture_class = f"lab-saved-{crc32(picture.description.encode()):x}"
    view = LabView(connect, picture_class)
    close_on_rerun(view.close_widgets)
    reference = {"version_major": 2, "version_minor": 0, "model_id": view.box.model_id}
    display({"application/vnd.jupyter.widget-view+json": reference}, raw=True)
    hint = translate("This is a saved picture. For the live lab, run all the cells in Jupyter.")
    data, metadata = replace(
        picture, footer=[*picture.description.splitlines(), hint]
    )._repr_mimebundle_()
    data["text/html"] = f'<div class="{picture_class}">{data["text/html"]}</div>'
    display(data, metadata=metadata, raw=True)


class LabView:
    """`connect(send)` returns a session. While the view lives, it hides `picture_class`."""

    def __init__(self, connect: Connector, picture_class: str = "lab-saved") -> None:
        self._layout, self._widgets, responses = ipywidgets.Layout(), list[Any](), list[Message]()
        self._receive: Callable[[Message], None] = responses.append
        self._session = connect(lambda response: self._receive(response))
        self._submit_request({"type": "open"})
        response, self._receive = responses[-1], self._apply_response
        self._positions = dict(response["sliders"])
        self.boxes = {name: self._create_text_box(name) for name in self._positions}
        self.sliders = {name: self._create_slider(name) for name in self._positions}
        self._rows = {
            name: self._create_widget(
                ipywidgets.Box, "lab-control", children=[box, self.sliders[name]]
            )
            for name, box in self.boxes.items()
        }
        self.buttons = {
            name: self._create_button(name, label) for name, label in response["buttons"].items()
        }
        notice = escape(
            translate("The kernel has restarted. Run all the cells to use this lab again.")
        )
        html = (
            f"{response['html']}<style>.{picture_class}{{display:none}}</style>"
            f'<b class="lab-stopped">{notice}</b>'
        )
        self.canvas = self._create_widget(Canvas, "lab-picture", html=html)
        self.canvas.on_msg(lambda _, request, buffers: self._submit_request(request))
        buttons = self._create_widget(
            ipywidgets.Box, "lab-buttons", children=list(self.buttons.values())
        )
        controls = self._create_widget(
            ipywidgets.Box, "lab-controls", children=[*self._rows.values(), buttons]
        )
        self.box = self._create_widget(ipywidgets.Box, "lab", children=[controls, self.canvas])

    def close_widgets(self) -> None:
        self._session.close_session()
        for widget in [*self._widgets[::-1], self._layout]:
            _close_widget(widget)

    def _submit_request(self, request: Message) -> None:
        # After a product, idle BLAS threads would spin on the cores that the browser needs.
        with BLAS.limit(limits=1):
            self._session.handle_request(request)

    def _apply_response(self, response: Message) -> None:
        # The canvas goes first: after a small message, TCP can delay a large one by 40 ms.
        self.canvas.send(response)
        for name, position in response.get("sliders", {}).items():
            # A refused text stays in its box, to be corrected.
            text = self.boxes[name].value if response["is_refused"] else position["text"]
            self._positions[name] = position | {"text": text}
            self.boxes[name].value, self.sliders[name].index = text, position["index"]
        for name, label in response.get("buttons", {}).items():
            self.buttons[name].description = label

    def _create_widget(self, widget_type: Any, css_class: str, **traits: Any) -> Any:
        """Each widget costs a message, so all share one layout, and CSS does the rest."""
        self._widgets.append(widget_type(layout=self._layout, _dom_classes=[css_class], **traits))
        return self._widgets[-1]

    def _create_text_box(self, name: str) -> ipywidgets.Text:
        def submit_text(change: Any) -> None:
            if change.new != self._positions[name]["text"]:
                self._positions[name] |= {"text": change.new}
                self._submit_request({"type": "set", "name": name, "text": change.new})

        text, label = self._positions[name]["text"], self._positions[name]["label"]
        box = self._create_widget(
            ipywidgets.Text, "lab-value", value=text, description=label, continuous_update=False
        )
        box.observe(submit_text, "value")
        return box

    def _create_slider(self, name: str) -> ipywidgets.SelectionSlider:
        def submit_index(change: Any) -> None:
            if change.owner is self.sliders[name] and change.new != self._positions[name]["index"]:
                self._submit_request({"type": "slide", "name": name, "index": change.new})

        options, index = range(self._positions[name]["count"]), self._positions[name]["index"]
        slider = self._create_widget(
            ipywidgets.SelectionSlider, "lab-slider", options=options, value=index, readout=False
        )
        slider.observe(submit_index, "index")
        return slider

    def _create_button(self, name: str, label: str) -> ipywidgets.Button:
        def submit_press(_: Any) -> None:
            if name == "reset":
                self._replace_sliders()
            self._submit_request({"type": "press", "button": name})

        button = self._create_widget(ipywidgets.Button, "lab-button", description=label)
        button.on_click(submit_press)
        return button

    def _replace_sliders(self) -> None:
        """A slider in the browser may hold an unsent move, which would undo a reset."""
        for name, old_slider in self.sliders.items():
            self.sliders[name] = self._create_slider(name)
            self._rows[name].children = [self.boxes[name], self.sliders[name]]
            self._widgets.remove(old_slider)
            _close_widget(old_slider)


def _close_widget(widget: ipywidgets.Widget) -> None:
    widget.close()
    if style := getattr(widget, "style", None):
        style.close()
