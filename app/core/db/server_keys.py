"""Secrets that all servers share."""

from sqlmodel import Field, Session, SQLModel, select

from app.core.db.tables import insert_if_new


def secret(session: Session, name: str) -> str | None:
    return session.exec(select(ServerKeyRow.private).where(ServerKeyRow.name == name)).first()


def keep_first(session: Session, name: str, offered: str) -> str:
    """Returns another server's, if that was stored first."""
    insert_if_new(session, ServerKeyRow, name=name, private=offered, public="")
    return secret(session, name) or offered


class ServerKeyRow(SQLModel, table=True):
    """A key pair that all servers share."""

    __tablename__ = "server_key"

    name: str = Field(primary_key=True)
    private: str
    public: str
