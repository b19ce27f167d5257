//! From a path to bytes, and from bytes to text.

use std::borrow::Cow;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{DecoderResult, Encoding, UTF_8};

use super::{MAX_FILE_BYTES, at_line, records, shown};
use crate::control::{Lease, Watch};
use crate::error::{Error, Result};

/// Bytes handled between two checks of the limits.
const STRETCH: usize = 8 << 20;
/// Bytes that the detector of encodings sees.
const SAMPLE: usize = 64 << 10;

/// The file as messages call it.
pub(super) fn name(path: &Path) -> String {
    if path == Path::new("-") { "standard input".to_owned() } else { path.display().to_string() }
}

pub(super) fn check_size(bytes: u64) -> Result<()> {
    if bytes > MAX_FILE_BYTES as u64 {
        return Err(Error::TooLarge(format!("more than {MAX_FILE_BYTES} bytes, which is the limit")));
    }
    Ok(())
}

/// The contents of a file, or of standard input.
pub(super) fn load(path: &Path, lease: &mut Lease, watch: &Watch) -> Result<Vec<u8>> {
    let failed = |source| Error::Io { path: name(path), source };
    let mut bytes = Vec::new();
    let mut source: Box<dyn Read> = if path == Path::new("-") {
        Box::new(std::io::stdin().lock())
    } else {
        let file = File::open(path).map_err(failed)?;
        let size = file.metadata().map_err(failed)?.len();
        check_size(size)?;
        // The spare byte lets the read that finds the end do so without more room.
        lease.reserve(&mut bytes, size as usize + 1)?;
        Box::new(file)
    };
    loop {
        if bytes.len() == bytes.capacity() {
            lease.reserve(&mut bytes, SAMPLE)?;
        }
        let room = (bytes.capacity() - bytes.len()).min(STRETCH);
        if source.by_ref().take(room as u64).read_to_end(&mut bytes).map_err(failed)? < room {
            return Ok(bytes);
        }
        check_size(bytes.len() as u64)?;
        watch.check()?;
    }
}

/// The text of a file, by its byte order mark, or else the encoding of this label, or else a guess.
pub(super) fn decode<'a>(
    bytes: &'a [u8],
    label: Option<&str>,
    lease: &mut Lease,
    watch: &Watch,
) -> Result<Cow<'a, str>> {
    check_size(bytes.len() as u64)?;
    let named = label.map(|label| {
        Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| {
            let known = "`utf-8`, `utf-16le`, `windows-1250`, `latin1` or `shift_jis`";
            Error::Option(format!("`encoding` is `{}`, which is not a name such as {known}", shown(label)))
        })
    });
    let named = named.transpose()?;
    let (known, bytes) = Encoding::for_bom(bytes).map_or((named, bytes), |(marked, at)| (Some(marked), &bytes[at..]));
    let as_it_is = known.is_none_or(|encoding| encoding == UTF_8);
    let text = match as_it_is.then(|| UTF_8.decode_without_bom_handling_and_without_replacement(bytes)).flatten() {
        Some(text) => text,
        None => transcode(bytes, known.unwrap_or_else(|| guess(bytes)), lease, watch)?.into(),
    };
    refuse_nul(&text)?;
    Ok(text)
}

pub(super) fn refuse_nul(text: &str) -> Result<()> {
    match memchr::memchr(0, text.as_bytes()) {
        None => Ok(()),
        Some(at) => Err(at_line(
            1 + records::line_ends(&text[..at]),
            "a NUL character, so this is not text; for UTF-16 without a byte order mark set `encoding` to `utf-16le` \
             or `utf-16be`, unpack a compressed file, and save an .xls workbook as .xlsx",
        )),
    }
}

fn guess(bytes: &[u8]) -> &'static Encoding {
    let telling = &bytes[Encoding::ascii_valid_up_to(bytes).saturating_sub(16)..];
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&telling[..telling.len().min(SAMPLE)], telling.len() <= SAMPLE);
    detector.guess(None, Utf8Detection::Allow)
}

fn transcode(bytes: &[u8], encoding: &'static Encoding, lease: &mut Lease, watch: &Watch) -> Result<String> {
    let (mut decoder, mut text) = (encoding.new_decoder_without_bom_handling(), String::new());
    let mut pieces = bytes.chunks(STRETCH / 8).peekable();
    while let Some(piece) = pieces.next() {
        text.try_reserve(decoder.max_utf8_buffer_length_without_replacement(piece.len()).ok_or(Error::Memory)?)?;
        let before = text.len();
        let (outcome, _) = decoder.decode_to_string_without_replacement(piece, &mut text, pieces.peek().is_none());
        if outcome != DecoderResult::InputEmpty {
            let problem = format!("the text is not valid {}; set `encoding` to the right one", encoding.name());
            return Err(at_line(1 + records::line_ends(&text), problem));
        }
        lease.charge(text.len() - before)?;
        check_size(text.len() as u64)?;
        watch.check()?;
    }
    Ok(text)
}
