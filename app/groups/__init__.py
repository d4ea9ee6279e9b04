"""Classes, clubs and families: members, the lobby, ratings and tournaments."""
