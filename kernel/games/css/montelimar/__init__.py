"""Montélimar: its side of each difference from Fulda Gap, and its own chapters."""

from ..components import RIDGE, Fortification, Mobility
from ..rulebook import rulebook_for
from ..title import Assaults, Command, Fire, Ground, Leaders, Numbering, Title
from .airpower import AIRPOWER
from .attachments import ATTACHMENTS
from .evacuation import EVACUATION
from .exceptions import EXCEPTIONS
from .guns import GUNS
from .heroes import HEROES
from .heroes_american import AMERICAN_HEROES
from .heroes_german import GERMAN_HEROES
from .kampfgruppen import KAMPFGRUPPEN
from .random_events import EVENTS
from .resistance import RESISTANCE
from .sides import ALLIED, GERMAN
from .task_force import TASK_FORCE
from .transport import TRANSPORT
from .victory import VICTORY

CHAPTERS = (
    TRANSPORT,
    EVACUATION,
    HEROES,
    AMERICAN_HEROES,
    GERMAN_HEROES,
    EXCEPTIONS,
    AIRPOWER,
    EVENTS,
    GUNS,
    RESISTANCE,
    KAMPFGRUPPEN,
    ATTACHMENTS,
    VICTORY,
    TASK_FORCE,
)

TITLE = Title(
    revision=1,
    seats=(ALLIED, GERMAN),
    options={
        "barrage-sight-out": ("normal", "adjacent"),
        "mo-pinned-then-suppressed": ("suppressed", "eliminated"),
        "mo-sustained-break": ("reallocated", "nine", "seven"),
        "mo-indirect-all-hard": ("resolve", "barrage"),
        "mo-event-chooser": (ALLIED.side, GERMAN.side),
        "mo-task-force": ("butler", "sudre"),
    },
    numbering=Numbering(
        spreading="6.1.1",
        playable="6.2",
        terrain="6.2.1",
        hexsides="6.2.2",
        modifiers="8.3",
        results="8.5",
        rout="8.5.1",
        returning="8.5.1",
        repeats="10.1",
        opportunity="8.6",
        sustained="8.6.1",
        artillery="8.7",
        spotting="8.7.1",
        barrage="8.7.2",
        artillery_modifiers="8.7.4",
        guns_flip="8.7.5",
        burning="8.8.1",
        leaders="13.1",
        leader_loss="13.3",
        heroes="14.2",
        events="20.0",
        score="27.1",
        objectives="27.2",
        losses="27.4",
        rerolls="28.0",
    ),
    command=Command(
        rests_by_day=True,
        preempts_first="",
        one_stack_at_a_time=False,
        income_needs_hq=True,
        rallies_each_action=False,
        quality_cap=8,
        event_on=9,
        rerolls_daily=True,
    ),
    leaders=Leaders(
        are_units=False,
        command_range=1,
        bonus_range=0,
        command_whole_division=True,
        optional_heroes=True,
        heroes_outlive_units=True,
    ),
    ground=Ground(
        terrains=("clear", "woods", "vineyard", "marsh", "village", "town", "city"),
        features=(),
        hexside_features=("evacuation-road", RIDGE),
        cover_in_column=True,
        no_vehicles_deploy_in=("city",),
        changing_roads_costs=True,
        bridges_are_roads=True,
        crest=RIDGE,
        crest_needs_height=False,
        crest_fire=2,
        crest_quality=1,
        hexsides_block_at_any_height=False,
        fires_block_at_any_height=False,
        fortifications=(Fortification.FOXHOLE, Fortification.TRENCH),
        fortify_in_order=False,
        entry_radius=6,
        entry_is_closed=True,
        control_lasts=False,
    ),
    fire=Fire(
        tanks_need=0,
        blue_fires_at_hexes=False,
        white_chooses=True,
        helpers_match_range=True,
        hard_targets_use_weapons=False,
        firer_picks_who_routs=True,
        fortifications_steady=True,
        guns_in_column_reach_one=False,
        second_pin_suppresses=False,
        units_sustain=True,
        spotters_by_formation=False,
        guns_fire_once=True,
        armor_hinders_guns=True,
        night_hinders_guns=True,
        guns_ignore_cover_of=(),
        barrages_must_grow=False,
        flares_need_spotter=True,
        burning_kills=True,
        burns_out_in=("woods", "vineyard"),
        weapons_trace=Mobility.LEG,
        weapons_need_infantry=True,
        one_weapon_a_unit=True,
    ),
    assaults=Assaults(
        marker_cost=1,
        immediate_cost=None,
        gun_bonus=1,
        gun_reading="mo-assault-guns",
        defenders_rout=False,
        leaves_weapons_behind=True,
        attacking_tanks=(2, -2),
        defending_tanks=(2, -2),
    ),
)

RULEBOOK = rulebook_for(TITLE, CHAPTERS)
