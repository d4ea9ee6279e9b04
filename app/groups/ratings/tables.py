"""The results that a group's ratings follow from."""

from sqlalchemy import Index
from sqlmodel import Field, SQLModel


class ResultRow(SQLModel, table=True):
    """How one of a group's matches counts, written in the commit that ends it."""

    __tablename__ = "result"
    __table_args__ = (Index("ix_result_order", "group_id", "number", unique=True),)

    match_id: str = Field(primary_key=True)
    group_id: str = Field(foreign_key="group.id", ondelete="CASCADE")
    number: int
    orange_id: str
    pink_id: str
    result: str
    before: str
    """Both ratings as they were, so that a correction replays only what came after."""
