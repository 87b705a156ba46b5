//! Tests of both grid forms.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::Losses;
use crate::world::{Grid, GridError, Scenery, Square, Tile};

fn mistake(text: &str) -> String {
    Grid::parse(text).unwrap_err().to_string()
}

#[test]
fn text_is_read_as_people_type_it() {
    let grid = Grid::parse("3 C\n# .\n").unwrap();
    for text in ["3C\n#.", "\n\n  3\tC  \r\n  #  .\r\n\r\n", "3c \r#.\r"] {
        assert_eq!(Grid::parse(text).unwrap(), grid, "{text:?}");
    }
    assert_eq!(grid.get(1, 0).unwrap().scenery(), Scenery::Cone);
    assert_eq!(grid.printout(), "3,x\nx,0\n");
}

#[test]
fn json_fields_go_through_int() {
    let grid = Grid::parse(
        r#"[[{"tileType": true, "value": " 2"}, {"tileType": 1.9, "value": -4, "x": []}],
                               [{"tileType": "5"}, {"tileType": 77}]]"#,
    );
    assert_eq!(grid.unwrap().printout(), "2,0\n0,x\n");
}

#[test]
fn mistakes_name_their_place_and_cause() {
    assert_eq!(mistake(". .\n. ?"), r#"row 2, column 2: "?" is not a cell"#);
    assert_eq!(
        mistake(". .\n.."),
        r#"row 2, column 1: ".." is not a cell; row 1 has a space, so every row needs them between its cells"#
    );
    assert_eq!(mistake("...\n..\n..."), "the grid is not a square: it has 3 rows, but row 2 has 2 cells");
    assert_eq!(mistake("..."), "the grid is not a square: it has 1 row and 3 columns");
    assert_eq!(mistake("[[{}]]"), "row 1, column 1: the cell has no `tileType`");
    assert_eq!(
        mistake(r#"[[{"tileType": "a"}]]"#),
        r#"row 1, column 1: `tileType` is "a", which is not a whole number"#
    );
    assert_eq!(mistake("[[{"), "the grid is not valid JSON: it is cut off at line 1 column 3");
}

#[test]
fn json_mistakes_are_found_in_python_labs_order() {
    let message = |text| Grid::from_json(text).unwrap_err().python_lab_message();
    assert_eq!(["[]", "{ }", "\"\""].map(message), [Some("Grid is empty"); 3]);
    assert_eq!(["[[]]", "[[1, 2]]", "[[{}, {}], [{}]]"].map(message), [Some("Grid is not a square"); 3]);
    assert_eq!(["", ".", "[[{}]]", "[[1, 2]", "[1]"].map(message), [None; 5]);
}

#[test]
fn huge_and_deep_files_are_refused() {
    let many = Grid::MAX_SIDE + 5;
    for text in [".\n".repeat(many), ".".repeat(many), format!("[{}[]]", "[],".repeat(many))] {
        assert_eq!(Grid::parse(&text), Err(GridError::TooLarge));
    }
    assert!(matches!(Grid::parse(&"[".repeat(1_000_000)), Err(GridError::BadJson { .. })));
}

#[test]
fn the_text_form_counts_what_it_loses() {
    let grid =
        Grid::parse(r#"[[{"tileType": 0, "assetId": 48}, {"tileType": 5}], [{"tileType": 0}, {"tileType": 1}]]"#);
    assert_eq!(grid.unwrap().text_losses(), Losses { scenery: 1, tiles: 1 });
}

fn any_grid() -> impl Strategy<Value = Grid> {
    let square = (-1..7i64, 0..310u16, prop_oneof![Just(0), 0..100u32, any::<u32>()])
        .prop_map(|(tile, asset, bucket)| Square { tile: Tile::from_number(tile), asset, bucket, color: None });
    (1..7usize, prop::collection::vec(square, 36))
        .prop_map(|(side, squares)| Grid::build(side, |x, y| Ok(squares[y * side + x])).unwrap())
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn json_round_trips(grid in any_grid()) {
        prop_assert_eq!(Grid::parse(&grid.to_json()), Ok(grid));
    }

    #[test]
    fn text_keeps_what_programs_see_and_then_round_trips(grid in any_grid()) {
        let typed = Grid::parse(&grid.to_text()).unwrap();
        prop_assert_eq!(typed.printout(), grid.printout());
        prop_assert_eq!(typed.text_losses(), Losses::default());
        prop_assert_eq!(Grid::parse(&typed.to_json()).unwrap().to_text(), grid.to_text());
    }

    #[test]
    fn no_text_panics(text in r#"([\[\]{},:" .#C\n0-9é]|"tileType"){0,40}"#) {
        prop_assert!(Grid::parse(&text).map_or_else(|error| !error.to_string().is_empty(), |grid| grid.side() > 0));
    }
}
