class Refusal(Exception):
    """Something that a person asked for and cannot have.

    The message is shown to them as it stands, so it names the cause and the way out.
    """
