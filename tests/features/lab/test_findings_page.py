def test_intervals_are_in_small_print_and_no_tag_shows_as_text(server):
    html = server.http.get("/lab/findings").text
    assert "<small>(" in html
    assert "&lt;" not in html
