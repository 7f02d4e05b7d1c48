"""The laws: properties that `Game` and each optional protocol require of every state."""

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
from tabletop_rules.testing.laws import clients, play, secrets, traits, values
from tabletop_rules.testing.laws.base import Law

# Basic laws run first, so that a bug is reported by the law it breaks and not by a later law.
LAWS = [
    Law("members-fit-their-protocols", Game, traits.members_fit_their_protocols),
    # This runs early because other laws would play an undeclared action and blame `apply`.
    Law("actions-are-declared", Game, play.actions_are_declared, play.is_base_game),
    Law("actions-are-a-sequence", Game, play.actions_are_a_sequence),
    Law("seats-exist", Game, play.seats_exist),
    Law("game-over-agrees", Game, play.game_over_agrees),
    Law("waiting-agrees", Simultaneous, play.waiting_agrees),
    Law("winners-exist", Game, play.winners_exist),
    Law("values-are-hashable", Game, values.values_are_hashable),
    Law("pickles-round-trip", Game, values.pickles_round_trip),
    Law("actions-are-distinct", Game, values.actions_are_distinct),
    Law("apply-changes-nothing", Game, play.apply_changes_nothing),
    Law("apply-is-deterministic", Game, play.apply_is_deterministic),
    Law("listed-actions-apply", Game, play.listed_actions_apply),
    Law("unlisted-actions-are-refused", Game, play.unlisted_actions_are_refused),
    Law("refusals-come-in-order", Game, play.refusals_come_in_order, play.has_standard_error_order),
    Law("answer-order-is-free", Simultaneous, play.answer_order_is_free),
    Law("notation-round-trips", Notation, values.notation_round_trips),
    Law("stored-states-round-trip", Storable, values.stored_states_round_trip),
    Law("equal-states-play-alike", Game, values.equal_states_play_alike),
    Law("views-fit-the-drawing", Viewable, clients.views_fit_the_drawing, clients.draws_sheets),
    Law("text-is-drawn", TextDrawable, values.text_is_drawn),
    Law("svg-is-well-formed", SvgDrawable, values.svg_is_well_formed),
    Law("events-are-well-formed", Eventful, clients.events_are_well_formed),
    Law("events-rebuild-the-sheets", Eventful, clients.events_rebuild_the_sheets),
    Law("views-agree", Viewable, clients.views_agree),
    Law("pictures-offer-the-actions", ViewDrawable, clients.pictures_offer_the_actions),
    Law("action-ids-round-trip", Encodable, values.action_ids_round_trip),
    Law("observations-fit", Encodable, values.observations_fit),
    Law("scores-are-in-range", Encodable, values.scores_are_in_range),
    Law("redeals-show-nothing", Concealed, secrets.redeals_show_nothing),
    Law("events-show-nothing", Concealed, secrets.events_show_nothing),
    Law("redeals-draw-anew", Concealed, secrets.redeals_draw_anew),
    Law("harmless-plays-show-nothing", Retractable, secrets.harmless_plays_show_nothing),
    Law("traits-are-true", Game, traits.traits_are_true, traits.has_traits),
    Law("own-bot-plays", Game, traits.own_bot_plays, traits.has_a_bot),
]
