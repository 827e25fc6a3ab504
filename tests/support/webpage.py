"""A web page as a browser would take it: its tags, and its text."""

from html.parser import HTMLParser


class Page(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(source)
        self.close()

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.texts.append(data)

    def classes(self, tag):
        return [attrs.get("class") for name, attrs in self.tags if name == tag]
