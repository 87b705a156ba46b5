//! A picture as PNG.

use svgtypes::{SimplePathSegment as Segment, SimplifyingPathParser};
use tiny_skia::{FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Stroke, Transform};

use super::{Item, Picture, Rect, SQUARE, Stamp};
use crate::draw::rgb::Rgb;

impl Picture {
    pub fn to_png(&self) -> Vec<u8> {
        let scale = self.pixels_per_square() / SQUARE;
        let bounds = self.bounds();
        let (size, margin) = ((bounds.width * scale).round() as u32, (-bounds.x * scale).round());
        let mut pixmap = Pixmap::new(size, size).expect("a picture is a few thousand pixels wide at most");
        pixmap.fill(tiny_skia::Color::WHITE);
        let view = Transform::from_translate(margin, margin).pre_scale(scale, scale);
        for item in &self.items {
            match item {
                Item::Rects { color, opacity, rects } => draw_rects(&mut pixmap, view, paint(*color, *opacity), rects),
                Item::Stamp(stamp) => draw_stamp(&mut pixmap, view, stamp),
            }
        }
        pixmap.encode_png().expect("encoding into memory cannot fail")
    }
}

/// Snaps to whole pixels, which leaves no seams between squares and makes all grid lines alike.
fn draw_rects(pixmap: &mut Pixmap, view: Transform, paint: Paint, rects: &[Rect]) {
    let paint = Paint { anti_alias: false, ..paint };
    for rect in rects {
        let [x, y, width, height] = [rect.x, rect.y, rect.width, rect.height].map(|length| (length * view.sx).round());
        if let Some(rect) = tiny_skia::Rect::from_xywh(x + view.tx, y + view.ty, width.max(1.0), height.max(1.0)) {
            pixmap.fill_rect(rect, &paint, Transform::identity(), None);
        }
    }
}

fn draw_stamp(pixmap: &mut Pixmap, view: Transform, stamp: &Stamp) {
    let placed = view.pre_translate(stamp.x, stamp.y).pre_scale(stamp.scale, stamp.scale);
    let turned = placed.pre_concat(Transform::from_rotate_at(stamp.degrees(), SQUARE / 2.0, SQUARE / 2.0));
    for shape in stamp.sprite.shapes {
        let Some(path) = parse_path(shape.path) else { continue };
        let paint = paint(shape.color.or(stamp.tint).unwrap_or(Rgb::INK), 1.0);
        match shape.stroke {
            Some(width) => {
                let stroke =
                    Stroke { width, line_cap: LineCap::Round, line_join: LineJoin::Round, ..Stroke::default() };
                pixmap.stroke_path(&path, &paint, &stroke, turned, None);
            }
            None => pixmap.fill_path(&path, &paint, FillRule::Winding, turned, None),
        }
    }
}

fn paint(color: Rgb, opacity: f32) -> Paint<'static> {
    let [red, green, blue] = color.channels();
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, (opacity * 255.0) as u8);
    paint
}

fn parse_path(text: &str) -> Option<Path> {
    let mut path = PathBuilder::new();
    for segment in SimplifyingPathParser::from(text) {
        match segment.ok()? {
            Segment::MoveTo { x, y } => path.move_to(x as f32, y as f32),
            Segment::LineTo { x, y } => path.line_to(x as f32, y as f32),
            Segment::Quadratic { x1, y1, x, y } => path.quad_to(x1 as f32, y1 as f32, x as f32, y as f32),
            Segment::CurveTo { x1, y1, x2, y2, x, y } => {
                path.cubic_to(x1 as f32, y1 as f32, x2 as f32, y2 as f32, x as f32, y as f32);
            }
            Segment::ClosePath => path.close(),
        }
    }
    path.finish()
}

#[cfg(test)]
mod tests {
    use super::super::sprites;

    #[test]
    fn every_shape_parses() {
        for sprite in sprites::all() {
            assert!(sprite.shapes.iter().all(|shape| super::parse_path(shape.path).is_some()), "{}", sprite.name);
        }
    }
}
