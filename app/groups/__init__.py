"""Classes, clubs and families: members, class lists, the lobby, ratings and homework."""
