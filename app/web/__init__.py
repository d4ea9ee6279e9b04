"""Pages, partials, the JSON API and live streams: parse, call the service, render."""
