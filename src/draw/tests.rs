//! Tests of the drawings, on scenes built by hand.

use insta::assert_snapshot;

use super::*;
use crate::source::{Diagnostic, SourceFile};
use crate::trace::Trace;
use crate::world::{Color, Direction, Event, Grid, PainterState, Position, Scene, Signal};

const TOWN: &str = "3 . . C\n. # # .\n. # 12 .\nS . . F";

fn act(scene: &mut Scene, (x, y): (i64, i64), event: Event) {
    let state = PainterState { position: Position::new(x, y, Direction::East), paint: Some(2) };
    scene.apply(&Signal { painter: 1, event }, state);
}

fn painted(grid: Grid, squares: &[(i64, i64, &str)]) -> Scene {
    let mut scene = Scene::new(grid);
    for &(x, y, color) in squares {
        act(&mut scene, (x, y), Event::Paint(Color::parse(color).unwrap()));
    }
    scene
}

fn town(squares: &[(i64, i64, &str)]) -> Scene {
    painted(Grid::parse(TOWN).unwrap(), squares)
}

fn widest(text: &str) -> usize {
    text.lines().map(|line| line.chars().count()).max().unwrap()
}

#[test]
fn the_plain_view_has_letters_and_a_legend() {
    assert_snapshot!(view(&town(&[(0, 1, "black"), (1, 0, "Blue"), (2, 0, "#00f")]), false));
}

#[test]
fn the_coloured_view_uses_the_paints_own_colour() {
    let text = view(&town(&[(1, 0, "#123456")]), true);
    assert!(text.contains("48;2;18;52;86") || text.contains("48;5;"), "{text:?}");
}

#[test]
fn every_view_fits_eighty_columns() {
    for side in [1, 10, 11, 16, 24, 25, 32, 100, 1500] {
        let corner = side as i64 - 1;
        let scene = painted(Grid::open(side).unwrap(), &[(corner, corner, "red")]);
        assert!(widest(&view(&scene, false)) <= 80, "{side}");
        assert!(widest(&comparison(&scene, &scene, &[(corner, corner)], false)) <= 80, "{side}");
        assert_eq!(view(&scene, false).contains("Only"), side > 32);
    }
}

#[test]
fn surroundings_have_a_frame_only_where_the_grid_ends() {
    assert_snapshot!(surroundings(&Grid::open(20).unwrap(), Position::new(19, 10, Direction::East)));
    assert!(surroundings(&Grid::open(2).unwrap(), Position::new(i64::MIN, i64::MAX, Direction::East)).contains('┌'));
}

#[test]
fn a_comparison_marks_what_differs() {
    let (expected, actual) = (town(&[(1, 0, "red"), (2, 0, "red")]), town(&[(0, 1, "gold"), (2, 0, "red")]));
    assert_snapshot!(comparison(&expected, &actual, &[(1, 0), (0, 1)], false));
}

#[test]
fn hidden_painters_and_buckets_are_left_out() {
    let mut scene = town(&[(1, 0, "red")]);
    let has = |scene: &Scene| ["#art-painter", "#art-bucket"].map(|art| Picture::new(scene).to_svg().contains(art));
    assert_eq!(has(&scene), [true, true]);
    act(&mut scene, (1, 0), Event::HidePainter);
    act(&mut scene, (1, 0), Event::HideBuckets);
    assert_eq!(has(&scene), [false, false]);
    assert!(["painter", "12"].iter().all(|hidden| !view(&scene, false).contains(hidden)));
}

#[test]
fn the_svg_is_well_formed_and_defines_what_it_uses() {
    let svg = Picture::new(&town(&[(1, 0, "red")])).marking([(0, 0), (-1, 99)]).to_svg();
    let document = roxmltree::Document::parse(&svg).unwrap();
    let links = document.descendants().filter_map(|node| node.attribute(("http://www.w3.org/1999/xlink", "href")));
    for link in links {
        assert!(document.descendants().any(|node| node.attribute("id") == Some(&link[1..])), "{link}");
    }
    assert_eq!(svg.matches("#art-mark").count(), 1);
}

#[test]
fn the_png_shows_the_paint_and_never_varies() {
    let scene = painted(Grid::open(3).unwrap(), &[(1, 1, "#123456"), (0, 0, "red")]);
    let png = Picture::new(&scene).to_png();
    let pixmap = tiny_skia::Pixmap::decode_png(&png).unwrap();
    let middle = pixmap.pixel(pixmap.width() / 2, pixmap.height() / 2).unwrap();
    assert_eq!([middle.red(), middle.green(), middle.blue()], [0x12, 0x34, 0x56]);
    assert_eq!(png, Picture::new(&scene).to_png());
}

#[test]
fn text_cannot_break_out_of_the_replay_page() {
    let hostile = "</script><!--<script>{{script}}";
    let mut trace = Trace::default();
    trace.line(&SourceFile::new(hostile, hostile), 1, hostile, &[(hostile.into(), hostile.into())]);
    trace.printed(hostile);
    trace.finish(Some(Diagnostic::error(hostile, hostile)));
    let (page, empty) = (replay_page(hostile, &trace), replay_page("", &Trace::default()));
    assert_eq!(page.matches('<').count(), empty.matches('<').count());
}

#[test]
fn surroundings_use_the_letters_of_the_whole_view() {
    let scene = painted(Grid::open(20).unwrap(), &[(0, 0, "green"), (19, 19, "gray")]);
    let part = surroundings(scene.grid(), Position::new(18, 19, Direction::East));
    assert!(view(&scene, false).contains("r gray") && part.contains("r gray") && !part.contains("green"), "{part}");
}
