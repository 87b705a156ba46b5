//! What must hold for any painter program, on seeded random ones, through the Rust API.

use paintscript::{Ending, Grid, Program, World};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

const SIDE: i64 = 4;
const ACTIONS: [&str; 9] = [
    "move()",
    "move()",
    "move()",
    "turn_left()",
    "paint('red')",
    "paint('#0AF')",
    "scrape_paint()",
    "take_paint()",
    "can_move()",
];

fn grids() -> impl Strategy<Value = Vec<&'static str>> {
    prop::collection::vec(prop::sample::select(&[".", ".", ".", "#", "2"][..]), (SIDE * SIDE) as usize)
}

/// Two painters act at random, and shrug off what they cannot do.
fn programs() -> impl Strategy<Value = String> {
    prop::collection::vec((0..2, prop::sample::select(&ACTIONS[..])), 0..60).prop_map(|actions| {
        let attempts =
            actions.iter().map(|(who, action)| format!("try: crew[{who}].{action}\nexcept Exception: pass\n"));
        format!("crew = [Painter(paint=5), Painter(2, 3, 'North', 2)]\n{}", attempts.collect::<String>())
    })
}

fn run(cells: &[&str], source: &str) -> (String, World) {
    let grid: Grid = cells.chunks(SIDE as usize).map(|row| row.join(" ") + "\n").collect::<String>().parse().unwrap();
    let imports = "from neighborhood import Painter, World, NeighborhoodContextType\n";
    let outcome = Program::new(&format!("{imports}{source}")).grid(&grid).run();
    assert_eq!(outcome.ending, Ending::Finished, "{}", outcome.error.unwrap());
    (outcome.stdout, outcome.world.unwrap())
}

const PRINT_STATE: &str =
    "print('state')\nWorld().grid.print_grid()\nfor p in crew: print(p.x, p.y, p.get_direction())\n";

fn state(stdout: &str) -> &str {
    stdout.split_once("state\n").unwrap().1
}

proptest! {
    #![proptest_config(Config { cases: 48, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    /// The API's world is built from signals alone, and `print_grid` reads the grid that the painters used.
    #[test]
    fn replaying_the_signals_rebuilds_the_world(cells in grids(), program in programs()) {
        let (stdout, world) = run(&cells, &(program + PRINT_STATE));
        let square = |x, y| match cells[(y * SIDE + x) as usize] {
            "#" => "x".to_owned(),
            _ => world.color(x, y).unwrap_or(world.bucket(x, y).to_string()),
        };
        let rows = (0..SIDE).map(|y| (0..SIDE).map(|x| square(x, y)).collect::<Vec<_>>().join(",") + "\n");
        let painters = world.painters().into_iter().map(|at| format!("{} {} {}\n", at.x, at.y, at.direction));
        prop_assert_eq!(rows.chain(painters).collect::<String>(), state(&stdout));
    }

    #[test]
    fn run_and_validate_end_in_the_same_state(cells in grids(), program in programs()) {
        let (shown, world) = run(&cells, &format!("{program}{PRINT_STATE}"));
        let (quiet, validated) = run(&cells, &format!("World().set_context_type(NeighborhoodContextType.VALIDATE)\n{program}{PRINT_STATE}"));
        prop_assert!(shown.contains("[NEIGHBORHOOD]") && !quiet.contains("[NEIGHBORHOOD]"));
        prop_assert_eq!(state(&shown), state(&quiet));
        prop_assert_eq!(world, validated);
    }
}
