from config.models import Club


def name_the_club() -> None:
    words = "A made-up club. We play anything with dice, on Tuesday evenings, and newcomers are welcome."
    Club.objects.create(pk=1, name="Musterhall", words=words)
