//! A picture as SVG: a file of its own, or one of many on a page.

use std::collections::BTreeSet;
use std::fmt::{self, Write};

use super::sprites::{self, Shape, Sprite};
use super::{Item, Picture, Rect, SQUARE, Stamp};
use crate::draw::escape_html;
use crate::draw::rgb::Rgb;

impl Picture {
    /// A complete SVG file.
    pub fn to_svg(&self) -> String {
        let used: BTreeSet<&str> = (self.items.iter())
            .filter_map(|item| if let Item::Stamp(stamp) = item { Some(stamp.sprite.name) } else { None })
            .collect();
        let definitions = definitions(sprites::all().filter(|sprite| used.contains(sprite.name)));
        let size = (self.bounds().width / SQUARE * self.pixels_per_square() / 2.0).round();
        let namespaces = r#"xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink""#;
        let title = format!("<title>A painted grid of {0} by {0} squares</title>", self.side);
        let body = Body { picture: self, link: "xlink:href" };
        let view = self.view_box();
        format!("<svg {namespaces} width=\"{size}\" height=\"{size}\" {view}>\n{title}\n{definitions}{body}</svg>\n")
    }

    /// A small `<svg>` element for a page that also holds the [`sprite_sheet`]. CSS gives it its size.
    pub fn to_inline_svg(&self, description: &str) -> String {
        let body = Body { picture: self, link: "href" };
        format!(r#"<svg role="img" aria-label="{}" {}>{body}</svg>"#, escape_html(description), self.view_box())
    }

    fn view_box(&self) -> String {
        let Rect { x, y, width, height } = self.bounds();
        format!(r#"viewBox="{x} {y} {width} {height}""#)
    }
}

/// The artwork that the inline pictures of a page share. It takes up no room, and goes on the page once.
pub(crate) fn sprite_sheet() -> String {
    format!(
        r#"<svg width="0" height="0" style="position:absolute" aria-hidden="true">{}</svg>"#,
        definitions(sprites::all())
    )
}

fn definitions<'a>(sprites: impl Iterator<Item = &'a Sprite>) -> String {
    let group = |sprite: &Sprite| {
        let shapes: String = sprite.shapes.iter().map(shape).collect();
        format!("<g id=\"art-{}\" stroke-linecap=\"round\" stroke-linejoin=\"round\">{shapes}</g>\n", sprite.name)
    };
    format!("<defs>\n{}</defs>\n", sprites.map(group).collect::<String>())
}

fn shape(Shape { path, color, stroke }: &Shape) -> String {
    let color = color.map_or("currentColor".into(), |color| color.to_string());
    match stroke {
        Some(width) => format!(r#"<path fill="none" stroke="{color}" stroke-width="{width}" d="{path}"/>"#),
        None => format!(r#"<path fill="{color}" d="{path}"/>"#),
    }
}

struct Body<'a> {
    picture: &'a Picture,
    /// Office programs know only the older `xlink:href`.
    link: &'static str,
}

impl fmt::Display for Body<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_rects(out, Rgb::WHITE, 1.0, &[self.picture.bounds()])?;
        self.picture.items.iter().try_for_each(|item| match item {
            Item::Rects { color, opacity, rects } => write_rects(out, *color, *opacity, rects),
            Item::Stamp(stamp) => write_stamp(out, stamp, self.link),
        })
    }
}

fn write_rects(out: &mut impl Write, color: Rgb, opacity: f32, rects: &[Rect]) -> fmt::Result {
    if opacity < 1.0 {
        write!(out, r#"<path fill="{color}" opacity="{opacity}" d=""#)?;
    } else {
        // Soft edges would show as seams between squares.
        write!(out, r#"<path fill="{color}" shape-rendering="crispEdges" d=""#)?;
    }
    for Rect { x, y, width, height } in rects {
        write!(out, "M{x} {y}h{width}v{height}h-{width}z")?;
    }
    out.write_str("\"/>\n")
}

fn write_stamp(out: &mut impl Write, stamp: &Stamp, link: &str) -> fmt::Result {
    let [x, y, scale] = [stamp.x, stamp.y, stamp.scale].map(|number| (number * 100.0).round() / 100.0);
    write!(out, r##"<use {link}="#art-{}""##, stamp.sprite.name)?;
    match stamp.degrees() {
        0.0 if scale == 1.0 => write!(out, r#" x="{x}" y="{y}""#)?,
        0.0 => write!(out, r#" transform="translate({x} {y}) scale({scale})""#)?,
        turn => write!(out, r#" transform="translate({x} {y}) scale({scale}) rotate({turn} {0} {0})""#, SQUARE / 2.0)?,
    }
    if let Some(tint) = stamp.tint {
        write!(out, r#" color="{tint}""#)?;
    }
    out.write_str("/>\n")
}
