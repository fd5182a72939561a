"""Taking a name or a line out of a room, and out of its past. Nobody in the room can ask for this."""

from app.rooms.actions import seating
from app.rooms.actions.draft import Draft
from app.store.values import Note


def replace_name(draft: Draft, old: str, new: str) -> None:
    def in_note(note: Note) -> Note:
        facts = {
            place: new if fact == old and place != "card" else fact for place, fact in note.facts.items()
        }
        return note._replace(name=new if note.name == old else note.name, facts=facts)

    for member in draft.room.members:
        if member.name == old:
            seating.require_unused_name(draft, new, member)
            draft.amend(member, name=new)
    draft.redacted = [changed for note in draft.saved.notes if (changed := in_note(note)) != note]
    matches = tuple(each.with_name_replaced(old, new) for each in draft.room.matches)
    draft.update(matches=matches, redactions=draft.room.redactions + 1)


def strike_line(draft: Draft, number: int) -> None:
    """The host's copy of it goes too."""
    draft.redacted = [
        Note(note.number, note.match, note.seq, "news", None, "", "", "struck")
        for note in draft.saved.notes
        if number in (note.number, note.facts.get("line"))
    ]
    draft.update(redactions=draft.room.redactions + 1)
