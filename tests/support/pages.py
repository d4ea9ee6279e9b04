"""Reading pages and sending their forms, as a browser without scripts does."""

import html
import re
from html.parser import HTMLParser


def text_of(response):
    """The words on the page."""
    markup = re.sub(r"</?bdi[^>]*>", "", response.text)
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup)).split())


class Page(HTMLParser):
    """`tags` holds every element as `(name, attributes)`. Each form's `fields` and `buttons` are its own."""

    def __init__(self, response):
        super().__init__()
        self.tags, self.forms, self._form, self._button, self._select = [], [], None, None, None
        self._strays = []
        self.feed(response.text)
        for attributes in self._strays:
            self._give(next(form for form in self.forms if form.get("id") == attributes["form"]), attributes)

    def handle_starttag(self, tag, pairs):
        attributes = dict(pairs)
        self.tags.append((tag, attributes))
        if tag == "form":
            self._form = attributes | {"fields": {}, "buttons": []}
            self.forms.append(self._form)
        elif tag == "select":
            self._select = attributes["name"]
        elif tag == "option" and "selected" in attributes and "value" in attributes:
            self._form["fields"][self._select] = attributes["value"]
        elif tag in ("input", "button") and attributes.get("type") not in ("file", "checkbox", "button"):
            if tag == "button":
                self._button = attributes
                attributes["label"] = ""
            if "form" in attributes:
                self._strays.append(attributes)
            elif self._form:
                self._give(self._form, attributes)

    def handle_endtag(self, tag):
        self._form = None if tag == "form" else self._form
        self._button = None if tag == "button" else self._button

    def handle_data(self, data):
        if self._button:
            self._button["label"] += data

    @staticmethod
    def _give(form, attributes):
        if "label" in attributes:
            form["buttons"].append(attributes)
        elif "name" in attributes and (attributes.get("type") != "radio" or "checked" in attributes):
            form["fields"][attributes["name"]] = attributes.get("value") or ""

    @property
    def labels(self):
        return [" ".join(button["label"].split()) for form in self.forms for button in form["buttons"]]

    def pressing(self, label):
        """The method, address and fields that the button with this label, or this square, sends."""
        for form in self.forms:
            for button in form["buttons"]:
                if label == button.get("data-square") or " ".join(button["label"].split()).startswith(label):
                    own = {button["name"]: button["value"]} if "name" in button else {}
                    return form.get("method", "get"), button.get("formaction", form["action"]), form["fields"] | own
        raise AssertionError(f"no button says {label!r} among {self.labels}")


def press(browser, page, label, files=None, **typed):
    """Press a button on a page that was drawn earlier. The page that it leads to must not answer a POST."""
    method, address, fields = Page(page).pressing(label)
    if method == "get":
        return browser.get(address, params=fields | typed)
    answer = browser.post(address, data=fields | typed, files=files)
    assert answer.request.method == "GET", text_of(answer)
    return answer


def match_id_of(response):
    return response.url.path.split("/")[2]
