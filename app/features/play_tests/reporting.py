"""A play-test as something that can be reported: its question."""

from starlette.requests import HTTPConnection

from app.features.play_tests import queries
from app.features.play_tests.routes import find_test
from app.features.play_tests.service import free_rooms
from app.web.moderation import MAKER, Exhibit, Reportable, Sighting
from app.web.site import site_of


async def _look(connection: HTTPConnection, test_id: str) -> Sighting:
    test = await find_test(connection, test_id)
    return Sighting(queries.path_of(test.id), [Exhibit("title", test.question, MAKER)])


async def _reword(connection: HTTPConnection, test_id: str, _exhibit: Exhibit, new: str) -> None:
    await site_of(connection).store.write(queries.reword, test_id, new)


async def _delete(connection: HTTPConnection, test_id: str) -> None:
    await site_of(connection).store.write(queries.remove, test_id)
    await free_rooms(site_of(connection))


PLAY_TESTS = Reportable(_look, _reword, _delete)
