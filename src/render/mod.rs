//! Results as text, JSON and CSV, and trees as SVG and DOT. Whatever the format, users' labels stay text.

mod captions;
mod dot;
mod dynamic;
mod file;
mod frame;
mod json;
mod layout;
mod model;
mod picture;
mod reducts;
mod rules;
#[cfg(feature = "files")]
mod table;
mod text;
mod tree;

use std::io::{self, Write};

use crate::choice::choice;
use crate::error::{Error, Result};
pub use file::replace_file;
#[cfg(feature = "files")]
pub use table::{TableFormat, WriteConfig};
pub(crate) use text::{plain, spreadsheet_safe};

choice! {
    /// A form in which a result is written.
    pub enum Format {
        /// For people to read.
        Text = "text",
        /// One JSON value.
        Json = "json",
        /// Comma-separated values, with a header.
        Csv = "csv",
        /// A picture of a tree, for a browser or a document.
        Svg = "svg",
        /// A tree in the language of Graphviz.
        Dot = "dot",
    }
}

/// A result that can be written out.
pub trait Render {
    /// Writes it for people to read.
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()>;

    /// Writes it as one JSON value.
    fn write_json(&self, out: &mut dyn Write) -> io::Result<()>;

    /// Writes it as comma-separated values, if it is a table.
    fn write_csv(&self, _out: &mut dyn Write) -> io::Result<()> {
        Err(io::Error::new(io::ErrorKind::Unsupported, "this result is not a table: ask for `text` or `json`"))
    }

    /// Draws it as SVG, if it is a tree.
    fn write_svg(&self, _out: &mut dyn Write) -> io::Result<()> {
        Err(no_picture())
    }

    /// Writes it for Graphviz, if it is a tree.
    fn write_dot(&self, _out: &mut dyn Write) -> io::Result<()> {
        Err(no_picture())
    }

    /// Writes it in the given format.
    fn write(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        match format {
            Format::Text => self.write_text(out),
            Format::Json => self.write_json(out),
            Format::Csv => self.write_csv(out),
            Format::Svg => self.write_svg(out),
            Format::Dot => self.write_dot(out),
        }
    }

    /// It in the given format.
    fn render(&self, format: Format) -> Result<String> {
        let mut buffer = Buffer(Vec::new());
        match self.write(format, &mut buffer) {
            Ok(()) => Ok(String::from_utf8(buffer.0).expect("every renderer writes UTF-8")),
            Err(error) if error.kind() == io::ErrorKind::OutOfMemory => Err(Error::Memory),
            Err(error) => Err(error.downcast().unwrap_or_else(|error| Error::Argument(error.to_string()))),
        }
    }
}

fn no_picture() -> io::Error {
    io::Error::new(io::ErrorKind::Unsupported, "only a tree has a picture: ask for `text` or `json`")
}

/// Bytes in memory that fail to grow instead of aborting.
struct Buffer(Vec<u8>);

impl Write for Buffer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.try_reserve(bytes.len())?;
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
