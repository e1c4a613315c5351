"""Putting players into a stage's groups."""

from collections import Counter
from collections.abc import Mapping
from string import ascii_uppercase

from events.formats.groups import groups_of
from events.formats.registry import format_of
from events.formats.swiss import club_key
from events.formats.turn import Turn
from events.models import Entry, Seed, Stage
from events.pairing.groups import draw_groups, group_order
from events.tournament.matchmaking import rounds_played, turn_of
from events.tournament.progress import stage_after
from events.writes import Write
from scoring.refusal import Refusal


def group_names(count: int) -> list[str]:
    """A to Z, or numbers where there are more."""
    return list(ascii_uppercase[:count]) if count <= 26 else [str(number + 1) for number in range(count)]


def draw(write: Write, stage: Stage) -> None:
    """Deal everyone who is in the stage into its groups afresh. Those who are not here yet are dealt last."""
    _expect_open(stage)
    turn, count = turn_of(stage), stage.group_count or len(set(groups_of(stage).values()))
    if not count:
        raise Refusal(f"{stage} has no groups. Say how many in its settings first.")
    seeds = dict(stage.seeds.values_list("entry", "number"))
    players = sorted(_members(turn, turn.staying), key=lambda key: (key not in turn.here, seeds.get(key, 0)))
    _expect_enough(len(players), count)
    dealt = draw_groups([(key, club_key(turn.competitors[key].club)) for key in players], count)
    groups = {key: name for name, keys in zip(group_names(count), dealt, strict=True) for key in keys}
    _store(write, stage, dict.fromkeys(groups_of(stage), "") | groups)
    write.log(f"Drew {count} groups for {stage}")


def move(write: Write, stage: Stage, moves: Mapping[Entry, str]) -> None:
    """Put each player into the named group. Whoever has played stays in theirs."""
    stored = groups_of(stage)
    known = {name.casefold(): name for name in stored.values()}
    changes = {}
    for entry, typed in moves.items():
        name = known.setdefault(typed.strip().casefold(), typed.strip())
        if name == stored.get(entry.pk, ""):
            continue
        if not stored or stage.games.published().of(entry).exists():
            _expect_open(stage)
        changes[entry.pk] = name
        write.log(f"Moved {entry} to group {name}" if name else f"Took {entry} out of their group")
    _store(write, stage, changes)


def complete_groups(write: Write, stage: Stage) -> None:
    """Before a round is paired: draw the groups if that is due, and give latecomers the smallest."""
    turn = turn_of(stage)
    if not format_of(stage).allows_groups or not (turn.groups or (stage.group_count or 0) > 1):
        if not turn.played and (following := stage_after(stage)) and following.cut_size == 1:
            raise Refusal("One player from each group is to go on, but there are no groups. Add them first.")
        return
    if not turn.groups and not turn.played:
        _expect_enough(len(_members(turn, turn.here)), stage.group_count or 0)
        draw(write, stage)
    elif lacking := [key for key in _members(turn, turn.here) if key not in turn.groups]:
        if not turn.played and not stage.group_count:
            name = Entry.objects.get(pk=lacking[0])
            raise Refusal(f"{name} has no group, as the others do. Put them in one on the Groups page.")
        if turn.groups:
            _store(write, stage, _into_smallest(turn, lacking))
    if not turn.played:
        _expect_playable(turn_of(stage))
        if following := stage_after(stage):
            name_after_groups(following)


def give_group(write: Write, stage: Stage, entry: Entry) -> None:
    """A late arrival without a group joins the smallest."""
    turn = turn_of(stage)
    if turn.groups and entry.pk not in turn.groups and not entry.is_spare:
        _store(write, stage, _into_smallest(turn, [entry.pk]))


def name_after_groups(stage: Stage) -> None:
    """A cut that was called “Top 2” before the players brought groups takes two from each."""
    if stage.name == f"Top {stage.cut_size}":
        stage.name = format_of(stage).label
        stage.save(update_fields=["name"])


def forget_groups(write: Write, stage: Stage) -> None:
    _store(write, stage, dict.fromkeys(groups_of(stage), ""))


def expect_same_group(stage: Stage, one: Entry, other: Entry | None) -> None:
    groups, noun = groups_of(stage), format_of(stage).group_noun
    if other and len({groups[entry.pk] for entry in (one, other) if entry.pk in groups}) > 1:
        raise Refusal(
            f"{one} is in {noun} {groups[one.pk]} and {other} in {noun} {groups[other.pk]}, so they cannot "
            f"meet. Choose players of one {noun}."
        )


def expect_cut_fits(sizes: Mapping[str, int], following: Stage | None) -> None:
    """`sizes` has the number of players in each group."""
    if following is None or not sizes:
        return
    smallest = min(sizes, key=sizes.__getitem__)
    if (size := following.cut_size or 0) > sizes[smallest]:
        raise Refusal(
            f"The top {size} of each group are to go on, but group {smallest} has only {sizes[smallest]}. "
            "Make the cut smaller, or have fewer groups."
        )
    if (extra := following.cut_extra or 0) > (placed_next := sum(count > size for count in sizes.values())):
        raise Refusal(
            f"The best {extra} of those placed next are to go on, but there are only {placed_next} of them. "
            "Let fewer through."
        )


def _members(turn: Turn, among: set[int]) -> list[int]:
    return [key for key, one in turn.competitors.items() if key in among and not one.is_spare]


def _sizes(turn: Turn, among: set[int]) -> Counter[str]:
    return Counter(turn.groups[key] for key in _members(turn, among) if key in turn.groups)


def _into_smallest(turn: Turn, keys: list[int]) -> dict[int, str]:
    sizes, names, found = _sizes(turn, turn.staying), sorted(set(turn.groups.values()), key=group_order), {}
    for key in keys:
        found[key] = min(names, key=sizes.__getitem__)
        sizes[found[key]] += 1
    return found


def _expect_playable(turn: Turn) -> None:
    sizes = _sizes(turn, turn.staying)
    if lonely := [name for name, size in sizes.items() if size < 2]:
        raise Refusal(f"Group {lonely[0]} has only one player. Move them to another group, or add a player.")
    expect_cut_fits(sizes, stage_after(turn.stage))


def _expect_enough(players: int, count: int) -> None:
    if players < 2 * count:
        raise Refusal(
            f"{count} groups need at least {2 * count} players, and there are {players}. "
            "Have fewer groups, or add players and check them in."
        )


def _expect_open(stage: Stage) -> None:
    if not format_of(stage).allows_groups:
        raise Refusal(f"{stage} cannot have groups. Only Swiss, a round robin and fixtures can.")
    if rounds_played(stage):
        raise Refusal(f"{stage} has begun, so its groups are settled. Undo its rounds first.")


def _store(write: Write, stage: Stage, groups: Mapping[int, str]) -> None:
    for name in set(groups.values()):
        keys = [key for key, group in groups.items() if group == name]
        if stage.number == 1:
            Entry.objects.filter(pk__in=keys).update(group=name)
        else:
            Seed.objects.filter(stage=stage, entry__in=keys).update(group=name)
    write.stage_changed(stage)
