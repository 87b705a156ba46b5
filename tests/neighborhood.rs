//! The `neighborhood` package as a program sees it, with Python Lab's quirks.

mod support;

use support::Scratch;

/// 3x3, with a bucket of one unit at (1, 0) and a wall at (0, 1).
const GRID: &str = r#"[
    [{"tileType": 2, "value": 0}, {"tileType": 1, "value": 1}, {"tileType": 3, "value": 0}],
    [{"tileType": 0, "value": 0}, {"tileType": 1, "value": 0}, {"tileType": 1, "value": 0}],
    [{"tileType": 4, "value": 0}, {"tileType": 5, "value": 0}, {"tileType": 9, "value": 0}]]"#;

/// Runs each line of the input, and prints its value or its exception as Python's prompt would.
const PROMPT: &str = r#"
import sys
from neighborhood import *
from neighborhood import World, NeighborhoodContextType, NeighborhoodTracker
from neighborhood import NeighborhoodLog, PainterLog, PainterEvent, Position
from neighborhood.support.exception_key import ExceptionKey
from neighborhood.support.neighborhood_runtime_exception import NeighborhoodRuntimeException

def open_grid(side):
    return str([[{"tileType": 1, "value": 0}] * side] * side).replace("'", '"')

for line in sys.stdin:
    print(">>>", line, end="")
    *statements, expression = line.split("; ")
    try:
        for statement in statements:
            exec(statement)
        if (value := eval(expression)) is not None:
            print(repr(value))
    except Exception as error:
        print("!", type(error).__name__ + ":", error)
"#;

/// Checks a transcript, in which a signal's tag is cut to `*`, and a painter's exception to `! KEY`.
#[track_caller]
fn check(transcript: &str) {
    let expected: String = transcript.trim().lines().map(|line| format!("{}\n", line.trim_start())).collect();
    let input: String = expected.split_inclusive('\n').filter_map(|line| line.strip_prefix(">>> ")).collect();
    let project = Scratch::new().file("main.py", PROMPT).file("serialized_maze.txt", GRID);
    let ran = project.run_with_input(&["run", "main.py"], input).exits(0);
    let printed = ran.stdout.replace("[NEIGHBORHOOD]", "*").replace("! NeighborhoodRuntimeException:", "!");
    let difference = similar::TextDiff::from_lines(&expected, &printed).unified_diff().to_string();
    assert!(difference.is_empty(), "{difference}");
}

/// As `check`, under validation, where no signal prints.
#[track_caller]
fn check_quietly(transcript: &str) {
    check(&format!(">>> World().set_context_type(NeighborhoodContextType.VALIDATE){transcript}"));
}

#[test]
fn signals_echo_their_arguments() {
    check(
        r##"
        >>> p = Painter(1, 1, "North", 5); p.paint("Red")
        * INITIALIZE_PAINTER {"direction": "North", "x": 1, "y": 1, "paint": 5, "id": "painter-1"}
        * PAINT {"color": "Red", "id": "painter-1"}
        >>> p.scrape_paint(); p.move(); p.take_paint(); p.turn_left()
        * REMOVE_PAINT {"id": "painter-1"}
        * MOVE {"direction": "north", "id": "painter-1"}
        * TAKE_PAINT {"id": "painter-1"}
        * TURN_LEFT {"direction": "west", "id": "painter-1"}
        >>> p.hide_painter(); p.hide_painter(); p.show_painter(); p.hide_buckets(); p.show_buckets()
        * HIDE_PAINTER {"id": "painter-1"}
        * HIDE_PAINTER {"id": "painter-1"}
        * SHOW_PAINTER {"id": "painter-1"}
        * HIDE_BUCKETS {"id": "painter-1"}
        * SHOW_BUCKETS {"id": "painter-1"}
        >>> p.can_move(), p.has_paint(), p.is_on_paint(), p.is_on_bucket()
        (True, True, False, False)
        >>> print("a", end=""); p.paint(255, 0, 171)
        a* PAINT {"color": "#ff00ab", "id": "painter-1"}
        >>> p.scrape_paint(); p.scrape_paint()
        * REMOVE_PAINT {"id": "painter-1"}
        There's no paint to remove here.
        * REMOVE_PAINT {"id": "painter-1"}
        >>> Painter(1.0, True, paint="é😀").get_x()
        * INITIALIZE_PAINTER {"direction": "east", "x": 1.0, "y": true, "paint": "\u00e9\ud83d\ude00", "id": "painter-2"}
        1.0
        "##,
    );
}

#[test]
fn only_a_late_failure_uses_an_id() {
    check(
        r#"
        >>> Painter(direction=" east")
        ! INVALID_DIRECTION
        >>> Painter(0, 0, None)
        ! AttributeError: 'NoneType' object has no attribute 'lower'
        >>> Painter.last_id, World().grid
        (0, None)
        >>> Painter(paint={1})
        ! TypeError: Object of type set is not JSON serializable
        >>> World().remove_grid(); Painter().id
        * INITIALIZE_PAINTER {"direction": "east", "x": 0, "y": 0, "paint": null, "id": "painter-2"}
        'painter-2'
        "#,
    );
}

#[test]
fn names() {
    check(
        r#"
        >>> names = {}; exec("from neighborhood import *", names); del names["__builtins__"]; len(names)
        25
        >>> sorted(names.keys() - dir(Painter)), [n for n in dir(Painter) if n[0] != "_" and n not in names]
        (['Painter', 'painter'], ['LARGE_GRID_SIZE', 'last_id'])
        >>> Painter, Painter.__module__, painter.__name__, painter.Painter is Painter
        (<class 'neighborhood.painter.Painter'>, 'neighborhood.painter', 'neighborhood.painter', True)
        >>> painter.ExceptionKey is ExceptionKey, painter.NeighborhoodRuntimeException is NeighborhoodRuntimeException
        (True, True)
        >>> import neighborhood; hasattr(neighborhood, "ExceptionKey"), hasattr(neighborhood, "NeighborhoodRuntimeException")
        (False, False)
        "#,
    );
}

#[test]
fn a_painter_is_an_ordinary_object() {
    check_quietly(
        r#"
        >>> p = Painter(direction="SOUTH"); p.x, p.y, p.direction.value, p.remaining_paint, p.has_infinite_paint, p.id
        (0, 0, 'south', 0, False, 'painter-1')
        >>> p.world is World(), p.direction == "south", p == Painter(), p.LARGE_GRID_SIZE, p.__module__
        (True, False, False, 20, 'neighborhood.painter')
        >>> repr(p).startswith("<neighborhood.painter.Painter object at 0x")
        True
        >>> p.x = 1; p.note = "mine"; p.move(); p.get_x(), p.get_y(), p.note
        (1, 1, 'mine')
        >>> [(p.turn_left(), p.get_direction())[1] for _ in range(4)]
        ['east', 'north', 'west', 'south']
        >>> p.is_facing_north(), p.is_facing_east(), p.is_facing_south(), p.is_facing_west()
        (False, False, True, False)
        >>> exec("class Generous(Painter):\n def has_paint(self): return True"); g = Generous(); g.paint("red")
        >>> g.get_color(), g.get_my_paint(), g.id, Painter.last_id
        ('red', -1, 'painter-3', 3)
        >>> exec("class Bold(Painter):\n def can_move(self): return False"); Bold().move()
        >>> exec("class Bare(Painter):\n def __init__(self): pass"); Bare().get_x()
        ! AttributeError: 'Bare' object has no attribute 'x'
        "#,
    );
}

#[test]
fn walls_and_edges() {
    check_quietly(
        r#"
        >>> p = Painter(paint=1); [p.can_move(way) for way in ("north", "EAST", "south", "west", None)]
        [False, True, False, False, True]
        >>> p.can_move("up")
        ! INVALID_DIRECTION
        >>> p.can_move(1)
        ! AttributeError: 'int' object has no attribute 'lower'
        >>> p.turn_left(); p.move()
        ! INVALID_MOVE
        >>> other = Painter(-1, 0); other.move(); (other.x, other.y) == (p.x, p.y)
        True
        >>> wall = Painter(0, 1, paint=1); wall.paint("nonsense")
        ! GET_SQUARE_FAILED
        >>> wall.scrape_paint()
        ! GET_SQUARE_FAILED
        >>> wall.take_paint()
        ! GET_SQUARE_FAILED
        >>> wall.is_on_paint()
        ! GET_SQUARE_FAILED
        >>> wall.is_on_bucket()
        ! GET_SQUARE_FAILED
        >>> Painter(-1, 0).get_color()
        ! GET_SQUARE_FAILED
        >>> wall.move(); wall.get_x()
        1
        "#,
    );
}

#[test]
fn paint_and_buckets() {
    check_quietly(
        r#"
        >>> p = Painter(1, 0); p.paint("nonsense"); p.paint(None); Painter(9, 9).paint("red")
        There is no more paint in the painter's bucket.
        There is no more paint in the painter's bucket.
        There is no more paint in the painter's bucket.
        >>> p.set_paint(-1); p.set_paint(paint=1); p.paint("nonsense")
        Paint amount must not be a negative number.
        ! INVALID_COLOR
        >>> p.paint(color="red")
        ! INVALID_PAINT_LOCATION
        >>> p.is_on_bucket(), p.take_paint(), p.is_on_bucket(), p.take_paint(), p.get_my_paint()
        There is no paint to collect here.
        (True, None, False, None, 2)
        >>> p.paint("red"); p.paint("BLUE"); p.get_color(), p.is_on_paint(), p.has_paint()
        ('BLUE', True, False)
        >>> half = Painter(paint=0.5); half.paint("red"); half.get_my_paint(), Painter(paint=-2).has_paint()
        (-0.5, False)
        >>> World().set_grid_from_string(open_grid(19)); Painter().has_paint()
        False
        >>> World().set_grid_from_string(open_grid(20)); Painter(paint=0).has_paint()
        False
        >>> p = Painter(); p.set_paint(-1); p.set_paint("junk"); p.paint("red"); p.has_paint(), p.get_my_paint()
        (True, -1)
        "#,
    );
}

#[test]
fn colors() {
    check_quietly(
        r##"
        >>> p = Painter(paint=99); [p.paint(c) or p.get_color() for c in ("#aB3", "#00FFaa", "DarkRed", "grey")]
        ['#aB3', '#00FFaa', 'DarkRed', 'grey']
        >>> p.paint(" red")
        ! INVALID_COLOR
        >>> p.paint("#abcd")
        ! INVALID_COLOR
        >>> p.paint("transparent")
        ! INVALID_COLOR
        >>> p.paint(0, 0, 256)
        ! INVALID_COLOR
        >>> p.paint(0, 0, 1.0)
        ! INVALID_COLOR
        "##,
    );
}

#[test]
fn wrong_types_give_plain_errors() {
    check_quietly(
        r#"
        >>> p = Painter(paint=1); p.paint(None)
        ! TypeError: expected string or bytes-like object, got 'NoneType'
        >>> p.set_paint(None)
        ! TypeError: '>=' not supported between instances of 'NoneType' and 'int'
        >>> Painter(paint="3").paint("red")
        ! TypeError: '>' not supported between instances of 'str' and 'int'
        >>> Painter(1.0, 0).is_on_paint()
        ! TypeError: list indices must be integers or slices, not float
        >>> Painter(7.5, 0).is_on_paint()
        ! GET_SQUARE_FAILED
        >>> Painter(None, 0).get_color()
        ! TypeError: '<=' not supported between instances of 'int' and 'NoneType'
        >>> Painter("0", 0).move()
        ! TypeError: can only concatenate str (not "int") to str
        >>> p.move(2)
        ! TypeError: Painter.move() takes 1 positional argument but 2 were given
        >>> move(2)
        ! TypeError: move() takes 0 positional arguments but 1 was given
        >>> p.paint()
        ! TypeError: Painter.paint() missing 1 required positional argument: 'color'
        >>> Painter.move()
        ! TypeError: Painter.move() missing 1 required positional argument: 'self'
        >>> Painter(1, 2, 3, 4, 5)
        ! TypeError: Painter.__init__() takes from 1 to 5 positional arguments but 6 were given
        >>> p.turn_right()
        ! AttributeError: 'Painter' object has no attribute 'turn_right'
        >>> painter.turn_right()
        ! AttributeError: module 'neighborhood.painter' has no attribute 'turn_right'
        "#,
    );
}

#[test]
fn each_setter_renews_the_implicit_painter() {
    check(
        r#"
        >>> get_x(1)
        ! TypeError: get_x() takes 0 positional arguments but 1 was given
        >>> get_x(), has_paint(), can_move(direction="south"), painter.get_direction()
        * INITIALIZE_PAINTER {"direction": "east", "x": 0, "y": 0, "paint": null, "id": "painter-1"}
        (0, False, False, 'east')
        >>> World().set_context_type(NeighborhoodContextType.RUN); get_y()
        * INITIALIZE_PAINTER {"direction": "east", "x": 0, "y": 0, "paint": null, "id": "painter-2"}
        0
        >>> World().set_context_type(NeighborhoodContextType.VALIDATE); move(); get_x(), Painter.last_id
        (1, 3)
        >>> World().remove_grid(); get_x(), get_x(), Painter.last_id
        (0, 0, 4)
        >>> World().set_grid_from_file(); get_x(), Painter.last_id
        (0, 5)
        >>> World().set_grid_from_string(open_grid(20)); has_paint(), Painter.last_id
        (True, 6)
        "#,
    );
}

#[test]
fn the_world_and_its_grid() {
    check(
        r#"
        >>> w = World(); w is World(), w.grid, w.generation, w.context_type is NeighborhoodContextType.RUN
        (True, None, 0, True)
        >>> w.set_grid_from_file("serialized_maze.txt"); grid = w.grid; grid.print_grid()
        0,1,0
        x,0,0
        x,0,x
        >>> grid.size, grid.get_size(), [grid.valid_location(x, y) for x, y in [(1, 0), (0, 1), (-1, 0), (3, 0)]]
        (3, 3, [True, False, False, False])
        >>> w.set_grid_from_file("missing.txt")
        ! INVALID_GRID
        >>> w.set_grid_from_string("")
        ! INVALID_GRID
        >>> w.set_grid_from_string("[]")
        ! INVALID_GRID: Grid is empty
        >>> w.set_grid_from_string("{}")
        ! INVALID_GRID: Grid is empty
        >>> w.set_grid_from_string('[[{}, {}]]')
        ! INVALID_GRID: Grid is not a square
        >>> w.set_grid_from_string('[[{"value": 0}]]')
        ! INVALID_GRID
        >>> w.set_grid_from_string('[[{"tileType": "open"}]]')
        ! INVALID_GRID
        >>> w.grid is grid, w.generation
        (True, 1)
        >>> w.set_context_type(NeighborhoodContextType.VALIDATE); p = Painter(paint=1); p.paint("Red"); grid.print_grid()
        Red,1,0
        x,0,0
        x,0,x
        >>> w.set_grid_from_string('[[{"tileType": 1.9, "value": "2", "other": 1}]]'); p.can_move(), p.is_on_bucket()
        (False, True)
        >>> w.set_grid_from_string('[[{"tileType": true, "value": -1}]]'); p.is_on_bucket(), w.generation
        (False, 4)
        "#,
    );
}

#[test]
fn exceptions_and_enums() {
    check(
        r#"
        >>> key = ExceptionKey.INVALID_MOVE; str(key), key, key.name, key.value, key == "INVALID_MOVE"
        ('ExceptionKey.INVALID_MOVE', <ExceptionKey.INVALID_MOVE: 'INVALID_MOVE'>, 'INVALID_MOVE', 'INVALID_MOVE', False)
        >>> ExceptionKey("INVALID_MOVE") is key, ExceptionKey["INVALID_MOVE"] is key, {key: 1}[key], f"{key:>26}"
        (True, True, 1, ' ExceptionKey.INVALID_MOVE')
        >>> import copy; copy.copy(key) is key, copy.deepcopy(key) is key
        (True, True)
        >>> e = NeighborhoodRuntimeException(key); str(e), e, e.args, e.key is key, e.message
        ('INVALID_MOVE', NeighborhoodRuntimeException('INVALID_MOVE'), ('INVALID_MOVE',), True, None)
        >>> e = NeighborhoodRuntimeException(ExceptionKey.INVALID_LOCATION, "why"); str(e), e, e.args
        ('INVALID_LOCATION: why', NeighborhoodRuntimeException('why'), ('why',))
        >>> NeighborhoodRuntimeException.__bases__
        (<class 'Exception'>,)
        "#,
    );
}

#[test]
fn the_log_is_built_from_signals_alone() {
    check_quietly(
        r#"
        >>> t = NeighborhoodTracker(World()); t is NeighborhoodTracker(World()), t.is_initialized
        (True, False)
        >>> t.get_neighborhood_log().final_output_matches([])
        ! TypeError: object of type 'NoneType' has no len()
        >>> p = Painter(0, 0, "East"); q = Painter(1, 1, "NORTH", 3); p.paint("red"); p.set_paint(5); p.paint("Red")
        There is no more paint in the painter's bucket.
        >>> p.can_move(); p.move(); p.take_paint(); p.take_paint(); p.y = 1; p.paint("blue"); q.scrape_paint()
        There is no paint to collect here.
        >>> log = t.get_neighborhood_log(); first, second = log.painter_logs; log.final_output
        [['Red', 'blue', None], [None, None, None], [None, None, None]]
        >>> first.painter_id, first.starting_paint_count, first.ending_paint_count, first.signal_counts
        ('painter-1', 0, -1, {'HAS_PAINT': 3, 'PAINT': 2, 'CAN_MOVE': 1, 'MOVE': 1, 'TAKE_PAINT': 1})
        >>> vars(first.starting_position), vars(first.ending_position), second.ending_position.direction
        ({'x': 0, 'y': 0, 'direction': 'East'}, {'x': 1, 'y': 0, 'direction': 'east'}, 'NORTH')
        >>> [(event.neighborhood_action_type, event.details) for event in first.get_events()[1:3]]
        [('HAS_PAINT', {'boolean_result': 'True', 'id': 'painter-1'}), ('PAINT', {'color': 'Red', 'id': 'painter-1'})]
        >>> second.signals[0].key.value, second.signals[0].detail
        ('REMOVE_PAINT', {'id': 'painter-2'})
        >>> first.did_action_once("MOVE"), first.did_action_exactly("PAINT", 1), first.did_action_at_least("PAINT", 1)
        (True, False, True)
        >>> first.action_count("move"), first.action_count(neighborhood_signal_message_value="INITIALIZE_PAINTER")
        (0, 0)
        >>> log.one_painter_did_action("MOVE", 0), log.action_happened("MOVE", 0), log.action_happened("PAINT", 2)
        (True, False, True)
        >>> rest = [[None] * 3] * 2; [log.final_output_matches([[red, "BLUE", None], *rest]) for red in ("red", '#f00')]
        [True, False]
        >>> [log.final_output_contains_paint([[1, True, 0], *more]) for more in ([[0] * 3] * 2, rest, [])]
        [True, False, False]
        >>> t.reset(); q.move(); later = t.get_neighborhood_log(); later.painter_logs, later.final_output[0]
        ([], ['Red', 'blue', None])
        >>> Painter(); t.get_neighborhood_log().final_output[0]
        [None, None, None]
        "#,
    );
}

#[test]
fn logs_can_be_made_by_hand() {
    check(
        r#"
        >>> at = Position(1, 2, "east"); at == Position(1, 2, "east"), " object at 0x" in repr(at)
        (False, True)
        >>> log = NeighborhoodLog([PainterLog("p", at, at, 0, 0, [])], [["red"]]); log.painter_logs[0].signal_counts
        {}
        >>> log.final_output_matches([["RED"]]), log.action_happened("MOVE", 0), PainterEvent("MOVE", {}).details
        (True, True, {})
        "#,
    );
}
