"""What is stored for the operator, as immutable values."""

from typing import Literal, NamedTuple, TypeAlias

from app.store.values import Scope
from app.web.moderation import Exhibit

OPERATOR = Scope("/operator")

ADDRESS_DAYS = 7  # for which the hash of an address is kept
RECORD_DAYS = 90  # the same for reports, and for what operators have done
CHART_DAYS = 30
BAR_DAYS = (1, 7)
LONGEST_REASON = 300
LONGEST_NOTICE = 200

Act: TypeAlias = Literal[
    "let_in", "sign_out", "notice", "unlist", "end", "delete", "reword", "strike", "bar", "lift", "close"
]


class Report(NamedTuple):
    """It holds the words as they stood, so that the operator need see nothing else."""

    id: str
    path: str
    reason: str
    exhibits: tuple[Exhibit, ...]
    may_be_deleted: bool
    made_at: float

    @property
    def kind(self) -> str:
        return self.path.split("/")[1]

    @property
    def thing(self) -> str:
        """The id of what it is about."""
        return self.path.split("/")[2]


class Deed(NamedTuple):
    id: str
    done_at: float
    operator: str  # the short number of their device
    act: Act
    path: str = ""
    text: str = ""
    detail: str = ""


class Bar(NamedTuple):
    address: str  # a keyed hash
    until: float
    text: str  # what it was barred for


class Peak(NamedTuple):
    """The most that any server saw in one hour."""

    hour: int  # since 1970
    people: int = 0
    tables: int = 0
    lag_ms: int = 0
    database_kb: int = 0


class Fault(NamedTuple):
    id: str
    logged_at: float
    line: str
