from events.reindeer.engine.deer import Rating
from events.reindeer.engine.dice import Dice
from events.reindeer.engine.weights import Phase, Weather


def test_a_roll_is_the_hmac_that_openssl_computes():
    # printf '3:flight:Dasher:speed:1' | openssl dgst -sha256 -hmac mistletoe
    dasher = 0xE42A570775CFA09D1F3F52203FF7A2AD4C0B558B1AA39506877D6E16F8351735
    noel = 0x784ACBCF0BA294E4AB382CA78407BC659A126262ECF356EEA9C1E467700A11CA
    assert Dice("mistletoe").roll(3, Phase.FLIGHT, "Dasher", Rating.SPEED, 1) == 1 + dasher % 10
    assert Dice("mistletoe").roll(3, Phase.FLIGHT, "Noël", Rating.SPEED, 2) == 1 + noel % 10


def test_the_fingerprint_is_the_secrets_sha256():
    assert Dice("abc").fingerprint == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"


def test_every_weather_and_both_lots_come_up():
    many = [Dice(str(number)) for number in range(20)]
    assert {dice.lot() for dice in many} == {0, 1}
    assert {weather for dice in many for weather in dice.weather()} == set(Weather)


def test_the_secret_stays_out_of_tracebacks():
    assert "mistletoe" not in repr(Dice("mistletoe"))
