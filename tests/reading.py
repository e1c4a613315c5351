"""A page as its reader sees it."""

from bs4 import BeautifulSoup


def soup(response):
    return BeautifulSoup(response.content, "html.parser")


def words(response):
    return " ".join(soup(response).get_text(" ").split())


def rows(response, selector="table"):
    """The cells of the first table that matches."""
    body = soup(response).select_one(selector).tbody
    return [[" ".join(cell.get_text().split()) for cell in row(["td", "th"])] for row in body("tr")]
