from collections import Counter

from django.core.cache import cache
from django.db import connection, transaction

from tests.whole_site.addresses import addresses
from tests.whole_site.rules import RULES
from tests.whole_site.scene import Scene
from tests.whole_site.sharing import shared_scene


def query_counts(build):
    counts = Counter()

    def count(execute, *statement):
        counts[name] += 1
        return execute(*statement)

    with transaction.atomic():
        scene = build()
        player, organiser = scene.client_of("player"), scene.client_of("organiser")
        for name, address in addresses(scene).items():
            cache.clear()
            with connection.execute_wrapper(count):
                (organiser if "organiser" in RULES[name] else player).get(address)
        transaction.set_rollback(True)
    return counts


def test_no_pages_query_count_grows_with_the_players(db):
    few, many = query_counts(shared_scene), query_counts(lambda: Scene(20))

    # A few come and go with what the page has to say, such as a tie; one a player would add 12.
    assert {name: (few[name], count) for name, count in many.items() if count > few[name] + 3} == {}
