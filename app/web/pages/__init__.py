"""The routes of the pages and their partials."""
