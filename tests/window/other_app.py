"""Another application on the display. It offers a file to drag, copies, or pastes.

Usage: other_app.py drag FILE | other_app.py copy TEXT | other_app.py paste MIME-TYPE
"""

import sys

import gi

gi.require_version("Gtk", "4.0")
from gi.repository import Gdk, Gio, GLib, Gtk  # noqa: E402


def drag(path):
    uris = GLib.Bytes(f"{Gio.File.new_for_path(path).get_uri()}\r\n".encode())
    content = Gdk.ContentProvider.new_for_bytes("text/uri-list", uris)
    window = Gtk.Window(title="Drag source", decorated=False)
    window.add_controller(Gtk.DragSource(content=content))
    window.present()


def copy(text):
    Gdk.Display.get_default().get_clipboard().set(text)


def paste(mime_type):
    def on_offered(clipboard, result):
        output = Gio.File.new_for_path("/dev/stdout").append_to(0)
        stream = clipboard.read_finish(result)[0]
        output.splice_async(stream, 0, 0, None, lambda *_: loop.quit())

    def on_changed(clipboard):
        if clipboard.get_formats().contain_mime_type(mime_type):
            clipboard.read_async([mime_type], 0, None, on_offered)

    Gdk.Display.get_default().get_clipboard().connect("changed", on_changed)


loop = GLib.MainLoop()
{"drag": drag, "copy": copy, "paste": paste}[sys.argv[1]](sys.argv[2])
loop.run()
