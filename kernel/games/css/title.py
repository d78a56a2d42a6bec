"""What makes a title: its book's numbering, and its side of each difference."""

from collections.abc import Mapping

from attrs import field, frozen

from ...rules import Trait
from .components import Fortification, Mobility

MOST_POINTS = 29


@frozen(kw_only=True)
class Numbering:
    """The rules that the books number differently. The rest are cited by their shared number."""

    spreading: str
    playable: str
    terrain: str
    hexsides: str
    modifiers: str
    results: str
    rout: str
    returning: str
    repeats: str
    opportunity: str
    sustained: str
    artillery: str
    spotting: str
    barrage: str
    artillery_modifiers: str
    guns_flip: str
    burning: str
    leaders: str
    leader_loss: str
    heroes: str
    events: str
    score: str
    objectives: str
    losses: str
    rerolls: str


@frozen(kw_only=True)
class Seat:
    """What differs between the two sides of one title."""

    side: str
    label: str
    drink: Trait[int]
    """How many re-rolls it has left."""
    rested_at: int
    weary_at: int
    """4.1: the fatigue at or below which troop quality rises, and at or above which it falls."""
    no_formation_chits_at: int
    no_chits_at: int
    """19.2: the troop quality at or below which chits cannot be bought."""
    assault_guns: int
    immediate_guns: int = 0
    """9.1: how many guns may support a delayed assault, and an immediate one."""
    sustains_below: int = 10
    """The roll at which sustained fire gives out, whatever the weapon."""
    fires_for_effect: bool = False
    retries_flares: bool = False
    """17.1: a failed illumination round may be fired again, though guns fire once."""
    tank_smoke: bool = False
    scores_kills: bool = True
    points: Trait[int] = field(init=False)

    @points.default
    def _points(self) -> Trait[int]:
        return Trait(f"vp_{self.side}", int, 0, "game", limits=(0, MOST_POINTS))


@frozen(kw_only=True)
class Command:
    """Chapters 4, 5, 10 and 19, the events and the re-rolls."""

    rests_by_day: bool
    preempts_first: str
    """The side that is first offered a chit out of turn. Without one, the initiative player."""
    one_stack_at_a_time: bool
    income_needs_hq: bool
    rallies_each_action: bool
    quality_cap: int | None
    event_on: int
    """The highest roll that leads to the event table. At 9 no such roll is made."""
    rerolls_daily: bool
    """Or else each turn, and for the action phase alone."""


@frozen(kw_only=True)
class Leaders:
    are_units: bool
    command_range: int
    bonus_range: int
    command_whole_division: bool
    optional_heroes: bool
    heroes_outlive_units: bool


@frozen(kw_only=True)
class Ground:
    """Chapters 6, 7, 11 and 18."""

    terrains: tuple[str, ...]
    features: tuple[str, ...]
    hexside_features: tuple[str, ...]
    """Besides those that every title has."""
    cover_in_column: bool
    no_vehicles_deploy_in: tuple[str, ...]
    changing_roads_costs: bool
    bridges_are_roads: bool = False
    """A bridge is crossed only at its road's cost. Or else it serves any column."""
    crest: str
    """The hexside on which a ridge marker is claimed."""
    crest_needs_height: bool
    """Only a deployed unit above it may claim it, and it need not give it up when left alone."""
    crest_fire: int
    crest_quality: int
    hexsides_block_at_any_height: bool
    fires_block_at_any_height: bool
    fortifications: tuple[Fortification, ...]
    fortify_in_order: bool
    entry_radius: int
    entry_is_closed: bool
    """The enemy may not come or shoot near a reinforcement hex. Or else he may, and is lost."""
    control_lasts: bool
    """An objective is held by the last to enter it, unless under fire. Or else by its occupant."""


@frozen(kw_only=True)
class Fire:
    """Chapters 8 and 12."""

    tanks_need: int
    """The printed armor-piercing value without which a tank cannot be fired on."""
    blue_fires_at_hexes: bool
    white_chooses: bool = False
    """White may be fired at a hard target as high explosive. Or else it is armor piercing."""
    helpers_match_range: bool
    """Supporters and weapons need the firer's range. Or else they need only reach the target."""
    hard_targets_use_weapons: bool
    firer_picks_who_routs: bool
    fortifications_steady: bool
    """Their defense counts in a rout check."""
    guns_in_column_reach_one: bool
    second_pin_suppresses: bool
    concentration_lasts: bool = False
    """Its marker stays for the rest of the chit, whoever else in the hex is activated."""
    units_sustain: bool
    spotters_by_formation: bool
    guns_fire_once: bool
    armor_hinders_guns: bool
    night_hinders_guns: bool
    guns_ignore_cover_of: tuple[str, ...]
    barrages_must_grow: bool
    flares_need_spotter: bool
    burning_kills: bool
    burns_out_in: tuple[str, ...]
    weapons_trace: Mobility
    weapons_need_infantry: bool
    one_weapon_a_unit: bool


@frozen(kw_only=True)
class Assaults:
    """Chapter 9. The odds and the markers' values are charts."""

    marker_cost: int
    immediate_cost: int | None
    gun_bonus: int
    gun_reading: str
    defenders_rout: bool
    """Any of them may rout before the assault. Or else all may fall back together."""
    leaves_weapons_behind: bool = False
    """A weapon that could not be carried into the hex takes no part."""
    optional_leaders: bool = False
    """Each side is asked whether to use a leader's bonus, and so risk him."""
    attacking_tanks: tuple[int, int]
    defending_tanks: tuple[int, int]
    """With other units, and alone."""


@frozen(kw_only=True, eq=False)
class Title:
    revision: int
    seats: tuple[Seat, Seat]
    """In the order in which they may re-roll."""
    options: Mapping[str, tuple[str, ...]]
    numbering: Numbering
    command: Command
    leaders: Leaders
    ground: Ground
    fire: Fire
    assaults: Assaults
