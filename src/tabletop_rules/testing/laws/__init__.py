"""The laws of the protocol and of each optional one. Each is checked on one state at a time."""

from tabletop_rules.core.protocols import (
    Concealed,
    Encodable,
    Eventful,
    Game,
    Notation,
    Retractable,
    Simultaneous,
    Storable,
    SvgDrawable,
    TextDrawable,
    Viewable,
    ViewDrawable,
)
from tabletop_rules.testing.laws import (
    clients,
    copies,
    encoding,
    formats,
    moves,
    refusals,
    secrets,
    traits,
    turns,
)
from tabletop_rules.testing.laws.base import Law

# They run in this order, so that a fault is met first by the law that it breaks.
LAWS = [
    Law("members-fit-their-protocols", Game, traits.members_fit_their_protocols),
    # Early, since any other law would play such an action, and blame `apply`.
    Law("actions-are-declared", Game, refusals.actions_are_declared, refusals.is_on_the_base_class),
    Law("actions-are-a-sequence", Game, turns.actions_are_a_sequence),
    Law("seats-exist", Game, turns.seats_exist),
    Law("game-over-agrees", Game, turns.game_over_agrees),
    Law("waiting-agrees", Simultaneous, turns.waiting_agrees),
    Law("winners-exist", Game, turns.winners_exist),
    Law("values-are-hashable", Game, formats.values_are_hashable),
    Law("pickles-round-trip", Game, formats.pickles_round_trip),
    Law("actions-are-distinct", Game, formats.actions_are_distinct),
    Law("apply-changes-nothing", Game, moves.apply_changes_nothing),
    Law("apply-is-deterministic", Game, moves.apply_is_deterministic),
    Law("listed-actions-apply", Game, moves.listed_actions_apply),
    Law("unlisted-actions-are-refused", Game, moves.unlisted_actions_are_refused),
    Law(
        "refusals-come-in-order", Game, refusals.refusals_come_in_order, refusals.promises_the_order
    ),
    Law("answer-order-is-free", Simultaneous, moves.answer_order_is_free),
    Law("notation-round-trips", Notation, formats.notation_round_trips),
    Law("stored-states-round-trip", Storable, formats.stored_states_round_trip),
    Law("equal-states-play-alike", Game, copies.equal_states_play_alike),
    Law("views-fit-the-drawing", Viewable, clients.views_fit_the_drawing, clients.draws_sheets),
    Law("text-is-drawn", TextDrawable, formats.text_is_drawn),
    Law("svg-is-well-formed", SvgDrawable, formats.svg_is_well_formed),
    Law("events-are-well-formed", Eventful, clients.events_are_well_formed),
    Law("events-rebuild-the-sheets", Eventful, clients.events_rebuild_the_sheets),
    Law("views-agree", Viewable, clients.views_agree),
    Law("pictures-offer-the-actions", ViewDrawable, clients.pictures_offer_the_actions),
    Law("action-ids-round-trip", Encodable, encoding.action_ids_round_trip),
    Law("observations-fit", Encodable, encoding.observations_fit),
    Law("scores-are-in-range", Encodable, encoding.scores_are_in_range),
    Law("redeals-show-nothing", Concealed, secrets.redeals_show_nothing),
    Law("events-show-nothing", Concealed, secrets.events_show_nothing),
    Law("redeals-draw-anew", Concealed, secrets.redeals_draw_anew),
    Law("harmless-plays-show-nothing", Retractable, secrets.harmless_plays_show_nothing),
    Law("traits-are-true", Game, traits.traits_are_true, traits.has_traits),
    Law("own-bot-plays", Game, traits.own_bot_plays, traits.has_a_bot),
]
