"""Headless LibreOffice as one person's desktop: a JSON request a line in, a JSON reply a line out.

Takes the folder for its profile, and any address to start on. Needs Debian's python3, for python3-uno.
"""
import json
import pathlib
import subprocess
import sys
import time

import uno
import unohelper

# pyuno 7.4 cannot hand over a dialog's request, because it fails to set `args` on the exception.
# This has to precede the import of any exception type.
set_field = uno._uno_struct__setattr__
uno._uno_struct__setattr__ = lambda self, name, value: name == "args" or set_field(self, name, value)

from com.sun.star.beans import PropertyValue
from com.sun.star.connection import NoConnectException
from com.sun.star.task import XInteractionHandler
from com.sun.star.uno import Exception as OfficeError


class Person(unohelper.Base, XInteractionHandler):
    """Chooses "Open read-only" for a locked document, and cancels every other dialog."""

    locked_by = None

    def handle(self, dialog):
        request = dialog.getRequest()
        locked = type(request).__name__.endswith("LockedDocumentRequest")
        if locked:
            self.locked_by = request.UserInfo
        button = uno.getTypeByName("com.sun.star.task.XInteraction" + ("Approve" if locked else "Abort"))
        for choice in dialog.getContinuations():
            if choice.queryInterface(button):
                choice.select()


def start(profile, *addresses):
    pipe = f"pipe,name={profile.name};urp;"
    options = ["--headless", "--norestore", f"-env:UserInstallation={profile.as_uri()}", f"--accept={pipe}"]
    office = subprocess.Popen(["soffice", *options, *addresses], stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)
    here = uno.getComponentContext()
    resolver = here.ServiceManager.createInstanceWithContext("com.sun.star.bridge.UnoUrlResolver", here)
    while office.poll() is None:
        try:
            there = resolver.resolve(f"uno:{pipe}StarOffice.ComponentContext")
            return there.ServiceManager.createInstanceWithContext("com.sun.star.frame.Desktop", there)
        except NoConnectException:
            time.sleep(0.1)
    sys.exit("LibreOffice ended before it could be driven.")


def text_of(document):
    """A text document's body, or a spreadsheet's first cell."""
    return document.Sheets[0]["A1"] if hasattr(document, "Sheets") else document.Text


def open_document(url):
    person = Person()
    options = [PropertyValue(Name="Hidden", Value=True), PropertyValue(Name="InteractionHandler", Value=person)]
    document = documents[url] = desktop.loadComponentFromURL(url, "_blank", 0, options)
    return {"text": text_of(document).String, "readOnly": document.isReadonly(), "lockedBy": person.locked_by}


def find_launched(address):
    """Waits for the document that the command line named."""
    for _ in range(600):
        if opened := [each for each in desktop.Components if each.URL and each.CurrentController]:
            documents[address] = opened[0]
            return {}
        time.sleep(0.1)
    sys.exit("LibreOffice opened nothing.")


def save(url, text):
    text_of(documents[url]).String = text
    try:
        documents[url].store()
        return True
    except OfficeError:
        return False


def export(url, target, kind):
    documents[url].storeToURL(target, [PropertyValue(Name="FilterName", Value=kind)])


def close(url):
    documents.pop(url).close(True)


desktop = start(pathlib.Path(sys.argv[1]), *sys.argv[2:])
documents = {}
actions = {"open": open_document, "launched": find_launched, "save": save, "export": export, "close": close, "ready": lambda: True}
for line in sys.stdin:
    action, *arguments = json.loads(line)
    print(json.dumps(actions[action](*arguments)), flush=True)
desktop.terminate()
