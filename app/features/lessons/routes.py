"""Starting a course of lessons."""

from fastapi import Request, Response

from app.errors import nothing_here
from app.features.lessons.actions import open_course
from app.features.lessons.kit import BASICS, Courses
from app.features.lessons.progress import Script
from app.rooms.keys import room_id_in
from app.rooms.names import read_name
from app.web.http.bodies import FormFields
from app.web.http.door import ActingCaller, page_router
from app.web.http.limits import address_of
from app.web.pages.names import remembered_name
from app.web.rendering.pages import redirect
from app.web.site import site_of

router = page_router()


@router.post("/learn/{game_id}")
async def learn(request: Request, game_id: str, form: FormFields, caller: ActingCaller) -> Response:
    """The form may name a `course`, and the `room` whose lobby offered it."""
    site = site_of(request)
    script = Script(form.get("course", BASICS), room_id_in(form.get("room", "")) or "")
    courses = site.extras(Courses).get(game_id)
    if courses is None or script.course not in courses.by_name:
        raise nothing_here()
    name = read_name(remembered_name(form, caller))
    site.limits.rooms.count(address_of(request))
    course = courses.by_name[script.course]
    live = await open_course(site.rooms, site.game_at(game_id), course, script, caller.player, name)
    return redirect(request, f"/r/{live.id}")
