"""A private X server and bus, and the window on them: real keys in, accessible text out."""

import os
import re
import signal
import subprocess
import time
from collections import namedtuple
from functools import cached_property

from gi.repository import Gio, GLib

from support.programs import APP

PATIENCE = int(os.environ.get("PHISTEP_PATIENCE", 60))  # seconds
ACCESSIBLE = "org.a11y.atspi.Accessible"
PROPERTIES = "org.freedesktop.DBus.Properties"
TEXT = "org.a11y.atspi.Text"
EDITABLE = "org.a11y.atspi.EditableText"
VALUE = "org.a11y.atspi.Value"
ROOT_PATH = "/org/a11y/atspi/accessible/root"
BUS = "org.freedesktop.DBus"
WINDOW_COORDINATES = 1
FOCUSED = 1 << 12

Widget = namedtuple("Widget", "path name")


def connect(address):
    flags = Gio.DBusConnectionFlags
    return Gio.DBusConnection.new_for_address_sync(
        address, flags.AUTHENTICATION_CLIENT | flags.MESSAGE_BUS_CONNECTION
    )


def call(bus, peer, path, interface, method, signature="", *arguments):
    parameters = GLib.Variant(f"({signature})", arguments)
    return bus.call_sync(peer, path, interface, method, parameters, None, 0, -1).unpack()[0]


class Display:
    def __init__(self, home, size="1500x950"):
        self.servers = []
        self.env = dict(
            os.environ,
            HOME=str(home),
            XDG_RUNTIME_DIR=str(home),
            XDG_CONFIG_HOME=str(home / "config"),
            XDG_DATA_HOME=str(home / "data"),
            LC_ALL="C.UTF-8",
            GDK_BACKEND="x11",
            GDK_DEBUG="gl-disable",
            GSK_RENDERER="cairo",
            GSETTINGS_BACKEND="memory",
            GIO_USE_VFS="local",
            ADW_DISABLE_PORTAL="1",
        )
        for name in ("G_DEBUG", "GTK_A11Y", "GTK_THEME", "AT_SPI_BUS_ADDRESS", "LANGUAGE"):
            self.env.pop(name, None)
        screen = ["-screen", "0", f"{size}x24", "-nolisten", "tcp", "-noreset"]
        self.env["DISPLAY"] = ":" + self.serve("Xvfb", "-displayfd", "1", *screen)
        address = self.serve("dbus-daemon", "--session", "--nofork", "--print-address")
        self.env["DBUS_SESSION_BUS_ADDRESS"] = address
        name = "org.a11y.Bus"
        self.session_bus = connect(address)
        self.bus = connect(call(self.session_bus, name, "/org/a11y/bus", name, "GetAddress"))

    def serve(self, *command):
        """Starts a server and returns the address that it prints."""
        server = subprocess.Popen(
            command,
            env=self.env,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
            start_new_session=True,
        )
        self.servers.append(server)
        return server.stdout.readline().strip()

    def close(self):
        for server in reversed(self.servers):
            os.killpg(server.pid, signal.SIGTERM)
            server.communicate()

    def run(self, *command):
        words = [str(word) for word in command]
        return subprocess.run(words, env=self.env, capture_output=True, timeout=PATIENCE).stdout

    def xdotool(self, *arguments):
        return self.run("xdotool", *arguments).decode().strip()


class Window:
    """One run of phistep. close() fails if it printed anything, such as a GTK warning."""

    def __init__(self, display, folder, *arguments, stdin=subprocess.DEVNULL, env=None):
        self.display = display
        # Settings and the user's own lessons last as long as the folder.
        self.env = display.env | {
            "GSETTINGS_BACKEND": "keyfile",
            "XDG_CONFIG_HOME": str(folder / ".config"),
            "XDG_DATA_HOME": str(folder / ".data"),
            **(env or {}),
        }
        self.log = folder / "phistep.log"
        display.xdotool("mousemove", 1499, 949)
        with open(self.log, "w") as log:
            self.process = subprocess.Popen(
                [APP, *map(str, arguments)], env=self.env, cwd=folder, stdin=stdin, stderr=log
            )
        self.id = self.focus("Phistep$")
        self.peer = self.wait(self.find_peer)

    def wait(self, probe, describe=str):
        """Polls until `probe` gives something true, and returns that."""
        deadline = time.monotonic() + PATIENCE
        while not (result := probe()):
            assert self.process.poll() is None, self.log.read_text()
            assert time.monotonic() < deadline, (describe(), self.log.read_text())
            time.sleep(0.02)
        return result

    def close(self):
        try:
            if self.process.poll() is None:
                self.display.xdotool("windowfocus", "--sync", self.id)
                self.press("ctrl+q")
            status = self.process.wait(PATIENCE)
        finally:
            self.process.kill()
        assert (status, self.log.read_text()) == (0, ""), (status, self.log.read_text())

    # ---- Input. There is no window manager, so the test hands the focus around itself.

    def find_window(self, title):
        search = ["search", "--all", "--onlyvisible", "--pid", self.process.pid, "--name", title]
        return self.display.xdotool(*search).split()

    def focus(self, title):
        window = self.wait(lambda: self.find_window(title), lambda: title)[0]
        self.display.xdotool("windowfocus", "--sync", window)
        return window

    def answer_dialog(self, title, text):
        self.focus(title)
        self.press("ctrl+a")
        self.type(text + "\n")
        self.wait(lambda: not self.find_window(title), self.texts)
        self.focus("Phistep$")

    def answer_question(self, title, key):
        self.focus(title)
        self.press(key)
        self.wait(lambda: not self.find_window(title), self.texts)
        self.focus("Phistep$")

    @cached_property
    def bus_name(self):
        bus = self.display.session_bus
        peers = call(bus, BUS, "/", BUS, "ListNames")
        return next(peer for peer in peers if self.is_own(bus, peer))

    def activate(self, action, signature=None, value=None):
        """Activates one of the window's actions over the bus."""
        bus = self.display.session_bus
        parameters = [GLib.Variant(signature, value)] if signature else []
        arguments = GLib.Variant("(sava{sv})", (action, parameters, {}))
        path = "/org/phistep/Phistep/window/1"
        bus.call_sync(self.bus_name, path, "org.gtk.Actions", "Activate", arguments, None, 0, -1)

    def choose(self, menu, item):
        """Opens a menu, and takes an item by the keyboard."""
        self.click(menu)
        self.wait(lambda: self.find(item), self.texts)
        self.wait(lambda: self.has_focus(item) or self.press("Down"), self.texts)
        self.press("Return")
        self.wait(lambda: not self.find(item), self.texts)

    def edit(self, *keys, text):
        self.wait(lambda: self.find("Graph of .*"), self.texts)
        self.press("ctrl+4")
        self.wait(lambda: self.contents("Source text"))
        self.press(*keys)
        self.type(text)

    def press(self, *keys):
        self.display.xdotool("key", *keys)

    def type(self, text):
        self.display.xdotool("type", "--", text.replace("\n", "\r"))

    def run_pipeline(self, pipeline):
        self.press("ctrl+l")
        self.type(pipeline + "\n")

    def point_at(self, name, across=0.5, down=0.5):
        x, y, width, height = self.wait(lambda: self.extents(name), self.texts)
        position = int(x + width * across), int(y + height * down)
        self.display.xdotool("mousemove", "--window", self.id, *position)

    def click(self, name, across=0.5, down=0.5):
        self.point_at(name, across, down)
        self.display.xdotool("click", 1)

    # ---- Output

    def title(self):
        return self.display.xdotool("getwindowname", self.id)

    def expect_title(self, text):
        self.wait(lambda: text in self.title(), lambda: (text, self.title()))

    def expect_step(self, step, count):
        self.expect_title(f" Rewrite {step} of {count} ")

    def is_own(self, bus, peer):
        try:
            return call(bus, BUS, "/", BUS, "GetConnectionUnixProcessID", "s", peer) == (
                self.process.pid
            )
        except GLib.Error:
            return False  # an earlier window, which the bus has yet to forget

    def find_peer(self):
        bus = self.display.bus
        peers = call(bus, "org.a11y.atspi.Registry", ROOT_PATH, ACCESSIBLE, "GetChildren")
        return next((peer for peer, _ in peers if self.is_own(bus, peer)), None)

    def ask(self, path, interface, method, *arguments):
        return call(self.display.bus, self.peer, path, interface, method, *arguments)

    def widgets(self, path=ROOT_PATH):
        """What a screen reader is told of. Widgets that vanish meanwhile are left out."""
        try:
            name = self.ask(path, PROPERTIES, "Get", "ss", ACCESSIBLE, "Name")
            children = self.ask(path, ACCESSIBLE, "GetChildren")
        except GLib.Error:
            return
        yield Widget(path, name)
        for _, child in children:
            yield from self.widgets(child)

    def texts(self):
        return [widget.name for widget in self.widgets()]

    def find(self, pattern):
        return next((each for each in self.widgets() if re.fullmatch(pattern, each.name)), None)

    def shows(self, text):
        return any(text in widget.name for widget in self.widgets())

    def expect(self, text):
        self.wait(lambda: self.shows(text), lambda: (text, self.texts()))

    def expect_no(self, text):
        self.wait(lambda: not self.shows(text), lambda: (text, self.texts()))

    def extents(self, pattern):
        widget = self.find(pattern)
        component = "org.a11y.atspi.Component"
        box = widget and self.ask(widget.path, component, "GetExtents", "u", WINDOW_COORDINATES)
        return box if box and box[2] else None

    def has_focus(self, pattern):
        return self.ask(self.find(pattern).path, ACCESSIBLE, "GetState")[0] & FOCUSED

    def find_offering(self, interface, pattern):
        """The path of a widget that has an interface, unlike the label beside it."""

        def probe():
            for path, name in self.widgets():
                if re.fullmatch(pattern, name):
                    if interface in self.ask(path, ACCESSIBLE, "GetInterfaces"):
                        return path
            return None

        return self.wait(probe, self.texts)

    def number(self, pattern):
        path = self.find_offering(VALUE, pattern)
        return self.ask(path, PROPERTIES, "Get", "ss", VALUE, "CurrentValue")

    def caret(self, pattern):
        path = self.find_offering(EDITABLE, pattern)
        return self.ask(path, PROPERTIES, "Get", "ss", TEXT, "CaretOffset")

    def contents(self, pattern):
        """The text in an entry or a text view."""
        path = self.find_offering(EDITABLE, pattern)
        length = self.ask(path, PROPERTIES, "Get", "ss", TEXT, "CharacterCount")
        return self.ask(path, TEXT, "GetText", "ii", 0, length)

    def set_contents(self, pattern, text):
        self.ask(self.find_offering(EDITABLE, pattern), EDITABLE, "SetTextContents", "s", text)

    def pixels(self, pattern):
        """The RGB bytes of a widget as it is on the screen."""
        x, y, width, height = self.wait(lambda: self.extents(pattern), self.texts)
        area = ["-window", self.id, "-crop", f"{width}x{height}+{x}+{y}"]
        return self.display.run("import", "-silent", *area, "-depth", 8, "rgb:-")
