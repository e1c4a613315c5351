from tests.factories import client_of, make_member, make_organiser


def test_an_empty_site_says_what_to_do(db, client):
    response = client.get("/")
    assert "Events appear here" in response.text
    assert "unsafe-inline" not in response["Content-Security-Policy"]


def test_the_admin_is_for_organisers(db):
    assert client_of(make_organiser()).get("/admin/events/logentry/").status_code == 200
    assert client_of(make_member()).get("/admin/", follow=True).status_code == 403


def test_the_demo_has_no_way_into_a_real_site(db, client):
    assert client.post("/demo/judge/").status_code == 404
