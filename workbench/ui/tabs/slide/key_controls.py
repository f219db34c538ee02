"""The one or two controls that a view is about, which stay beside the projected headline.

They are small twins of the sidebar's own: its playback if it has one, and otherwise the first
sliders of its leading section, or of all. Leading buttons take their place.
"""

from PySide6.QtWidgets import QWidget

from workbench.engine.message import Message
from workbench.language import text
from workbench.ui.core import theme
from workbench.ui.widgets.buttons import Button, tool
from workbench.ui.widgets.labels import Label
from workbench.ui.widgets.layout import column, empty, row
from workbench.ui.widgets.number_controls import Slider, Track
from workbench.ui.widgets.playback import Playback
from workbench.ui.widgets.sidebar import Section, W


class KeyControls(QWidget):
    def __init__(self, controls: QWidget) -> None:
        super().__init__()
        self._controls, self._column = controls, column(gap=0)
        self._twins: dict[QWidget, _Steps | _Slider] = {}
        self._buttons: list[Button] = []
        self._row = row(gap=4)
        self.setLayout(row(None, self._row, self._column, gap=10))

    def refresh(self) -> None:
        leading = next((each for each in self._offered(Section) if each.leads), self._controls)
        sliders = [each for each in self._offered(Slider) if leading.isAncestorOf(each)]
        buttons = [each for each in self._offered(Button) if each.leads()]
        found: list[Playback | Slider] = [*self._offered(Playback)[:1]]
        found = found or [*sliders[: 0 if buttons else 2]]
        if buttons != self._buttons:
            self._buttons = buttons
            self._twin_buttons()
        if found != list(self._twins):
            for twin in self._twins.values():
                twin.hide()
                twin.deleteLater()
            self._twins = {
                each: _Steps(each) if isinstance(each, Playback) else _Slider(each)
                for each in found
            }
            for twin in self._twins.values():
                self._column.addWidget(twin)
                twin.show()
        for twin in self._twins.values():
            twin.refresh()

    def _twin_buttons(self) -> None:
        empty(self._row)
        for each in self._buttons:
            twin = Button(each.accessibleName(), "", each.click, role=each.property("role"))
            twin.setToolTip(each.toolTip())
            self._row.addWidget(twin)

    def _offered(self, kind: type[W]) -> list[W]:
        controls = self._controls
        return [each for each in controls.findChildren(kind) if each.isVisibleTo(controls)]


class _Steps(QWidget):
    def __init__(self, playback: Playback) -> None:
        super().__init__()
        self._playback = playback
        back = tool(Message("One step back"), "chevron-left", playback.back.click, "row")
        on = tool(Message("One step forward"), "chevron-right", playback.forward.click, "row")
        self._play = Button(
            Message("Play"), Message("Play or pause"), self._toggle, role="primary", labelled=False
        )
        self.setLayout(row(back, self._play, on, gap=3))

    def refresh(self) -> None:
        self._play.set_icon("pause" if self._playback.is_playing else "play")
        self._play.setEnabled(self._playback.last > 0)

    def _toggle(self) -> None:
        self._playback.toggle()
        self.refresh()


class _Slider(QWidget):
    def __init__(self, slider: Slider) -> None:
        super().__init__()
        self._slider, self._track, self._value = slider, Track(), Label()
        *_, symbol = words = text(slider.label).split()
        name = Label(symbol if len(symbol) == 1 else " ".join(words), tone="muted")
        for label in (name, self._value):
            label.setWordWrap(False)
        self._value.setMinimumWidth(theme.px(28))
        self._track.setFixedWidth(theme.px(84))
        self._track.setAccessibleName(text(slider.label))
        self._track.valueChanged.connect(self._move)
        self.setLayout(row(None, name, self._track, self._value, gap=4))

    def refresh(self) -> None:
        own = self._slider.slider
        self._track.blockSignals(True)
        self._track.setRange(own.minimum(), own.maximum())
        self._track.setSingleStep(own.singleStep())
        self._track.setValue(own.value())
        self._track.blockSignals(False)
        self._value.show_words(self._slider.box.text())

    def _move(self, value: int) -> None:
        own = self._slider.slider
        own.gesture = self._track.gesture
        own.setValue(value)
        own.gesture = None
