from events.models import Stage


def store_standings(stage: Stage) -> None:
    raise NotImplementedError
