"""Fulda Gap: its side of each difference from Montélimar, and its own chapters."""

from ..components import BRIDGE, OBSERVATION_POST, POLICE, STEEP_SLOPE, Fortification, Mobility
from ..rulebook import rulebook_for
from ..title import Assaults, Command, Fire, Ground, Leaders, Numbering, Title
from .air.bases import BASES
from .air.helicopters import HELICOPTERS
from .air.parked import PARKED
from .air.phase import AIRPOWER
from .air.pilots import PILOTS
from .attachments import ATTACHMENTS
from .banks import BANKS
from .bridges import BRIDGES
from .cavalry import CAVALRY
from .chemical import CHEMICAL_WEAPONS
from .chobham import CHOBHAM_ARMOR
from .commissars import COMMISSARS
from .contamination import CONTAMINATION
from .countermeasures import COUNTERMEASURES
from .electronic import ELECTRONIC_WARFARE
from .exceptions import EXCEPTIONS
from .features import EAST_GERMANY, SHORES, SPLIT
from .figures import FIGURES
from .fires import FIRES
from .mines import MINES
from .mishaps import MISHAPS
from .missiles import MISSILES
from .nuclear import NUCLEAR_WEAPONS
from .politics import POLITICS
from .refugees import REFUGEES
from .sides import NATO, SOVIET
from .supply import SUPPLY
from .victory import VICTORY

CHAPTERS = (
    EXCEPTIONS,
    FIRES,
    CHOBHAM_ARMOR,
    SUPPLY,
    MISSILES,
    COUNTERMEASURES,
    AIRPOWER,
    BASES,
    HELICOPTERS,
    PARKED,
    PILOTS,
    FIGURES,
    BANKS,
    BRIDGES,
    MINES,
    COMMISSARS,
    MISHAPS,
    REFUGEES,
    ELECTRONIC_WARFARE,
    ATTACHMENTS,
    CAVALRY,
    CONTAMINATION,
    CHEMICAL_WEAPONS,
    NUCLEAR_WEAPONS,
    VICTORY,
    POLITICS,
)

TITLE = Title(
    revision=1,
    seats=(NATO, SOVIET),
    options={
        "fg-range-penalty": ("three", "two"),
        "fg-double-suppression": ("stays", "eliminated"),
        "fg-chobham-choice": ("forced", "optional"),
        "barrage-sight-out": ("normal", "adjacent"),
    },
    numbering=Numbering(
        spreading="6.2",
        playable="6.3",
        terrain="6.3.1",
        hexsides="6.3.2",
        modifiers="8.3.1",
        results="8.4.1",
        rout="8.4.2",
        returning="8.4.3",
        repeats="8.4.4",
        opportunity="8.5",
        sustained="8.5.1",
        artillery="8.6",
        spotting="8.6.1",
        barrage="8.6.2",
        artillery_modifiers="8.6.3",
        guns_flip="8.6.4",
        burning="8.7.1",
        leaders="14.1",
        leader_loss="14.2",
        heroes="15.1",
        events="20.1",
        score="24.1",
        objectives="24.3",
        losses="24.2",
        rerolls="25.0",
    ),
    command=Command(
        rests_by_day=False,
        preempts_first=SOVIET.side,
        one_stack_at_a_time=True,
        income_needs_hq=False,
        rallies_each_action=True,
        quality_cap=None,
        event_on=2,
        rerolls_daily=False,
    ),
    leaders=Leaders(
        are_units=True,
        command_range=5,
        bonus_range=5,
        command_whole_division=False,
        optional_heroes=False,
        heroes_outlive_units=False,
    ),
    ground=Ground(
        terrains=("clear", "woods", "marsh", "village", "town", "city"),
        features=(OBSERVATION_POST, POLICE, SPLIT, BRIDGE, EAST_GERMANY),
        hexside_features=("autobahn", BRIDGE, *SHORES),
        cover_in_column=False,
        no_vehicles_deploy_in=("town", "city"),
        changing_roads_costs=False,
        crest=STEEP_SLOPE,
        crest_needs_height=True,
        crest_fire=1,
        crest_quality=0,
        hexsides_block_at_any_height=True,
        fires_block_at_any_height=True,
        fortifications=tuple(Fortification),
        fortify_in_order=True,
        entry_radius=4,
        entry_is_closed=False,
        control_lasts=True,
    ),
    fire=Fire(
        tanks_need=5,
        blue_fires_at_hexes=True,
        helpers_match_range=False,
        hard_targets_use_weapons=True,
        firer_picks_who_routs=False,
        fortifications_steady=False,
        guns_in_column_reach_one=True,
        second_pin_suppresses=True,
        concentration_lasts=True,
        units_sustain=False,
        spotters_by_formation=True,
        guns_fire_once=False,
        armor_hinders_guns=False,
        night_hinders_guns=False,
        guns_ignore_cover_of=("woods",),
        barrages_must_grow=True,
        flares_need_spotter=False,
        burning_kills=False,
        burns_out_in=("clear", "woods", "marsh", "village", "town", "city"),
        weapons_trace=Mobility.WHEELED,
        weapons_need_infantry=False,
        one_weapon_a_unit=False,
    ),
    assaults=Assaults(
        marker_cost=0,
        immediate_cost=1,
        gun_bonus=2,
        gun_reading="fg-assault-gun-bonus",
        defenders_rout=True,
        optional_leaders=True,
        attacking_tanks=(4, -2),
        defending_tanks=(3, -3),
    ),
)

RULEBOOK = rulebook_for(TITLE, CHAPTERS)
