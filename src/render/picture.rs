//! A picture as a list of shapes. It is laid out once, and drawn as SVG here or from its frame by a binding.

use std::fmt;
use std::io::{self, Write};

use crate::frame::{Frame, Series};

/// The height of the font, in the units of a picture.
const FONT_SIZE: f64 = 12.0;
const MARGIN: f64 = 10.0;

/// Red, green and blue, as `0xRRGGBB`.
#[derive(Clone, Copy)]
pub(super) struct Colour(pub u32);

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:06x}", self.0)
    }
}

enum Kind {
    Line,
    Box,
    Text(String),
    Bold(String),
}

/// `[x0, y0, x1, y1]` are a line's ends, a box's corners, or the ends of the line through the middle of a text.
struct Shape(Kind, [f64; 4], Colour);

/// Shapes, of which only a text ever lies on a box, and then comes after it. `y` grows downwards.
#[derive(Default)]
pub(super) struct Picture {
    shapes: Vec<Shape>,
}

/// The room that a text needs. The viewer chooses the font, so this errs on the wide side of the usual ones.
pub(super) fn text_width(text: &str, bold: bool) -> f64 {
    let ems = |c: char| match c {
        ' ' | '!' | '\'' | ',' | '.' | ':' | ';' | 'I' | 'i' | 'j' | 'l' | '|' => 0.33,
        '(' | ')' | '-' | '/' | '\\' | 'f' | 'r' | 't' => 0.42,
        '%' | '@' | 'M' | 'W' | 'm' | 'w' | '\u{1100}'.. => 1.0,
        '#' | '&' | '+' | '<' | '=' | '>' | '^' | '~' => 0.84,
        _ if c.is_uppercase() || !c.is_ascii() => 0.76,
        _ => 0.64,
    };
    (text.chars().map(ems).sum::<f64>() * FONT_SIZE * if bold { 1.14 } else { 1.0 }).ceil()
}

impl Picture {
    pub fn line(&mut self, ends: [f64; 4], colour: Colour) {
        self.add(Kind::Line, ends, colour);
    }

    pub fn fill(&mut self, corners: [f64; 4], colour: Colour) {
        self.add(Kind::Box, corners, colour);
    }

    /// Adds a text without control characters that starts at `x` and has its middle at `y`. Returns where it ends.
    pub fn text(&mut self, x: f64, y: f64, text: String, bold: bool, colour: Colour) -> f64 {
        let end = x + text_width(&text, bold);
        self.add(if bold { Kind::Bold(text) } else { Kind::Text(text) }, [x, y, end, y], colour);
        end
    }

    fn add(&mut self, kind: Kind, place: [f64; 4], colour: Colour) {
        self.shapes.push(Shape(kind, place.map(|at| ((at + MARGIN) * 10.0).round() / 10.0), colour));
    }

    fn size(&self) -> [f64; 2] {
        let most = |axis: usize| self.shapes.iter().map(|shape| shape.1[2 + axis]).fold(0.0, f64::max);
        [most(0) + MARGIN, most(1) + FONT_SIZE / 2.0 + MARGIN].map(f64::ceil)
    }

    /// A record of `width`, `height`, `font_size` and `shapes`.
    pub fn frame(&self) -> Frame {
        let kinds = || {
            self.shapes.iter().map(|shape| match &shape.0 {
                Kind::Line => ("line", None),
                Kind::Box => ("box", None),
                Kind::Text(text) => ("text", Some(text)),
                Kind::Bold(text) => ("bold", Some(text)),
            })
        };
        let mut shapes = Frame::table().with("shape", Series::texts(kinds().map(|(name, _)| Some(name))));
        for (index, name) in ["x0", "y0", "x1", "y1"].into_iter().enumerate() {
            shapes = shapes.with(name, Series::Reals(self.shapes.iter().map(|shape| shape.1[index]).collect()));
        }
        let shapes = shapes
            .with("colour", Series::texts(self.shapes.iter().map(|shape| Some(shape.2.to_string()))))
            .with("text", Series::texts(kinds().map(|(_, text)| text)));
        let [width, height] = self.size();
        Frame::record().with("width", width).with("height", height).with("font_size", FONT_SIZE).with("shapes", shapes)
    }

    pub fn write_svg(&self, out: &mut dyn Write) -> io::Result<()> {
        let [width, height] = self.size();
        writeln!(
            out,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="Helvetica, Arial, sans-serif" font-size="{FONT_SIZE}" xml:space="preserve">"#
        )?;
        writeln!(out, r#"<rect width="{width}" height="{height}" fill="white"/>"#)?;
        for Shape(kind, [x0, y0, x1, y1], colour) in &self.shapes {
            match kind {
                Kind::Line => writeln!(out, r#"<path d="M{x0} {y0}L{x1} {y1}" stroke="{colour}"/>"#)?,
                Kind::Box => writeln!(out, r#"<path d="M{x0} {y0}H{x1}V{y1}H{x0}Z" fill="{colour}"/>"#)?,
                Kind::Text(text) | Kind::Bold(text) => {
                    let weight = if matches!(kind, Kind::Bold(_)) { r#" font-weight="bold""# } else { "" };
                    let (baseline, text) = (y0 + FONT_SIZE / 3.0, xml_text(text));
                    writeln!(out, r#"<text x="{x0}" y="{baseline:.1}" fill="{colour}"{weight}>{text}</text>"#)?;
                }
            }
        }
        writeln!(out, "</svg>")
    }
}

/// Text for the inside of an XML element. XML has no way to write U+FFFE and U+FFFF, so they are spelt out.
pub(super) fn xml_text(text: &str) -> String {
    let escapes = [("&", "&amp;"), ("<", "&lt;"), (">", "&gt;"), ("\u{fffe}", r"\u{fffe}"), ("\u{ffff}", r"\u{ffff}")];
    escapes.into_iter().fold(text.to_owned(), |text, (from, to)| text.replace(from, to))
}
