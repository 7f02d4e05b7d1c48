import attrs

from tabletop_rules.core.options import options_of
from tabletop_rules.qwixx import Qwixx
from tests.helpers import Race


def test_an_option_is_listed_if_its_default_is_json_data():
    def factory(
        steps=(1, 2),
        pairs=(("a", 1),),
        bare=(),
        names: tuple[str, ...] = (),
        rivals: tuple[Race, ...] = (),
        boards=(Race(),),  # noqa: B008
        judges=[Race()],  # noqa: B006, B008
    ):
        return Race()

    assert list(options_of(factory)) == ["steps", "pairs", "bare", "names"]
    assert "rules" not in options_of(Qwixx)


def test_an_object_is_an_option_if_its_converter_takes_json_data():
    def from_data(value: Race | int):
        return value

    def from_object(value: Race):
        return value

    @attrs.frozen
    class Meeting:
        first: Race = attrs.field(default=Race(), converter=from_data)
        second: Race = attrs.field(default=Race(), converter=from_object)
        third: Race = attrs.field(default=Race())

    assert options_of(Meeting) == {"first": Race()}
