"""Making up a pool."""

from random import Random

from events.reindeer.engine.deer import HIGHEST, POOL_SIZE, Deer, read_pool

NAMES = (
    *("Dasher", "Dancer", "Prancer", "Vixen", "Comet", "Cupid", "Donner", "Blitzen"),
    *("Aurora", "Bauble", "Brandy", "Candle", "Carol", "Chestnut", "Cinnamon", "Clementine"),
    *("Cocoa", "Cracker", "Cranberry", "Eggnog", "Ember", "Figgy", "Flurry", "Garland"),
    *("Ginger", "Glimmer", "Holly", "Icicle", "Ivy", "Jingle", "Juniper", "Lantern"),
    *("Marzipan", "Mistletoe", "Mittens", "Noel", "Nutmeg", "Peppermint", "Pinecone", "Polaris"),
    *("Pudding", "Ribbon", "Snowdrop", "Solstice", "Sprout", "Stollen", "Sugarplum", "Tinsel"),
    *("Toboggan", "Toffee", "Tundra", "Twinkle", "Wassail", "Yule"),
)


def make_pool(random: Random) -> list[Deer]:
    return read_pool(
        [
            {"name": name, **{column: random.randint(1, highest) for column, highest in HIGHEST.items()}}
            for name in sorted(random.sample(NAMES, POOL_SIZE))
        ]
    )
