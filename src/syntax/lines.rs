//! Bytes to lines, whatever the encoding and the line endings.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};
use std::sync::Arc;
use std::time::Duration;

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::error::{Error, ErrorKind, Place, Result, SourceLine};
use crate::phrase;

const MAX_LINE_BYTES: u64 = 16 << 20;
pub const MAX_FILE_BYTES: u64 = 256 << 20;
const BUFFER_BYTES: usize = 64 << 10;

/// A function that waits up to the given time for more input, and returns whether there is any.
type Readiness = Box<dyn Fn(Duration) -> bool + Send>;

/// The lines of a file, a stream or a string.
pub struct Lines {
    reader: BufReader<Box<dyn Read + Send>>,
    name: Option<Arc<str>>,
    readiness: Option<Readiness>,
    limit: u64,
    line_limit: u64,
    consumed: u64,
    number: usize,
    peeked: VecDeque<Arc<SourceLine>>,
    /// The last line ended in CR, so a LF that comes next is part of that ending.
    after_cr: bool,
    ended: bool,
}

/// A whole text, and the name of its file.
#[derive(Clone)]
pub struct Text {
    text: String,
    name: Option<Arc<str>>,
}

impl Text {
    pub fn lines(&self) -> Lines {
        Lines::of_text(self.text.clone(), self.name.as_deref())
    }

    /// Whether it has this character outside its comments.
    pub fn has(&self, c: char) -> bool {
        self.text.lines().any(|line| line.split('#').next().is_some_and(|code| code.contains(c)))
    }
}

impl Lines {
    /// Reads lines with no limit on the total size, as a batch needs. They are UTF-8, unless a byte order mark says
    /// that they are UTF-16.
    pub fn new(reader: impl Read + Send + 'static, name: Option<&str>) -> Self {
        let decoder = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(reader);
        Self::with_buffer(Box::new(decoder), name, BUFFER_BYTES)
    }

    pub fn of_text(text: impl Into<String>, name: Option<&str>) -> Self {
        let text: String = text.into();
        let buffer = text.len().clamp(1, BUFFER_BYTES);
        Self::with_buffer(Box::new(io::Cursor::new(text)), name, buffer)
    }

    fn with_buffer(reader: Box<dyn Read + Send>, name: Option<&str>, capacity: usize) -> Self {
        Self {
            reader: BufReader::with_capacity(capacity, reader),
            name: name.map(Arc::from),
            readiness: None,
            limit: u64::MAX,
            line_limit: MAX_LINE_BYTES,
            consumed: 0,
            number: 0,
            peeked: VecDeque::new(),
            after_cr: false,
            ended: false,
        }
    }

    /// Refuses to read more than [`MAX_FILE_BYTES`].
    pub fn limited(self) -> Self {
        Self { limit: MAX_FILE_BYTES, ..self }
    }

    /// Lets one line be as long as a whole file. The answer to a large board is one line of many millions of letters.
    pub fn with_long_lines(self) -> Self {
        Self { line_limit: MAX_FILE_BYTES, ..self }
    }

    pub fn with_readiness(self, readiness: impl Fn(Duration) -> bool + Send + 'static) -> Self {
        Self { readiness: Some(Box::new(readiness)), ..self }
    }

    /// Whether the next read would have to wait longer than `patience`.
    pub fn is_idle(&self, patience: Duration) -> bool {
        let has_more = !self.peeked.is_empty() || self.ended || !self.reader.buffer().trim_ascii().is_empty();
        !has_more && self.readiness.as_ref().is_some_and(|is_ready| !is_ready(patience))
    }

    /// The place just after what has been read.
    pub fn end(&self) -> Place {
        Place::whole(&Arc::new(SourceLine { file: self.name.clone(), number: self.number.max(1), text: String::new() }))
    }

    pub fn peek(&mut self) -> Result<Option<&Arc<SourceLine>>> {
        self.peek_for(|_| true)
    }

    /// The first of the next thousand lines whose text `is_wanted`. They can all still be read.
    pub fn peek_for(&mut self, is_wanted: impl Fn(&str) -> bool) -> Result<Option<&Arc<SourceLine>>> {
        for at in 0..1000 {
            if at == self.peeked.len() {
                let Some(line) = self.read_new()? else { break };
                self.peeked.push_back(line);
            }
            if is_wanted(&self.peeked[at].text) {
                return Ok(self.peeked.get(at));
            }
        }
        Ok(None)
    }

    /// The next line that is not empty or a comment.
    pub fn peek_at_code(&mut self) -> Result<Option<&Arc<SourceLine>>> {
        self.peek_for(|text| !text.trim().is_empty() && !text.trim_start().starts_with('#'))
    }

    /// All that is left, for text that must be read twice. It comes after as many empty lines as have been read, so that
    /// each line keeps its number.
    pub fn rest(&mut self) -> Result<Text> {
        let mut text = "\n".repeat(self.number - self.peeked.len());
        while let Some(line) = self.read()? {
            text.try_reserve(line.text.len() + 1)
                .map_err(|_| ErrorKind::Limit.error("there is no memory for the text"))?;
            text.extend([&line.text, "\n"]);
        }
        Ok(Text { text, name: self.name.clone() })
    }

    /// The next line. After an error there are no more.
    pub fn read(&mut self) -> Result<Option<Arc<SourceLine>>> {
        self.peeked.pop_front().map_or_else(|| self.read_new(), |line| Ok(Some(line)))
    }

    fn read_new(&mut self) -> Result<Option<Arc<SourceLine>>> {
        let Some(bytes) = self.read_bytes()? else { return Ok(None) };
        let text =
            String::from_utf8(bytes).unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned());
        Ok(Some(Arc::new(SourceLine { file: self.name.clone(), number: self.number, text })))
    }

    /// The next line, with any bytes that are not UTF-8 as they are. No line may have been peeked at.
    pub fn read_bytes(&mut self) -> Result<Option<Vec<u8>>> {
        let bytes = if self.ended { Ok(None) } else { self.next_bytes() };
        self.ended = !matches!(bytes, Ok(Some(_)));
        self.number += usize::from(!matches!(bytes, Ok(None)));
        bytes.map_err(|error| error.at(self.end()))
    }

    fn next_bytes(&mut self) -> Result<Option<Vec<u8>>> {
        let mut line = Vec::new();
        loop {
            let after_cr = std::mem::take(&mut self.after_cr);
            let buffer = self.fill()?;
            if buffer.is_empty() {
                return Ok((!line.is_empty()).then_some(line));
            }
            let start = usize::from(after_cr && buffer[0] == b'\n');
            let ending = memchr::memchr2(b'\n', b'\r', &buffer[start..]).map(|at| start + at);
            let piece = &buffer[start..ending.unwrap_or(buffer.len())];
            line.try_reserve(piece.len())
                .map_err(|_| ErrorKind::Limit.error("there is no memory for so long a line"))?;
            line.extend_from_slice(piece);
            let used = ending.map_or(buffer.len(), |at| at + 1);
            self.after_cr = buffer[used - 1] == b'\r';
            self.reader.consume(used);
            self.consumed += used as u64;
            for (what, bytes, limit) in
                [("line", line.len() as u64, self.line_limit), ("file", self.consumed, self.limit)]
            {
                if bytes > limit {
                    return Err(
                        ErrorKind::TooLarge.error(format!("the {what} is past the limit of {}", phrase::bytes(limit)))
                    );
                }
            }
            if ending.is_some() {
                return Ok(Some(line));
            }
        }
    }

    fn fill(&mut self) -> Result<&[u8]> {
        let name = self.name.as_deref().unwrap_or("the input");
        self.reader.fill_buf().map_err(|cause| Error::io(format_args!("read {name}"), &cause))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn all(bytes: &[u8]) -> Vec<String> {
        let mut lines = Lines::new(io::Cursor::new(bytes.to_vec()), None);
        std::iter::from_fn(|| lines.read().unwrap()).map(|line| line.text.clone()).collect()
    }

    #[test]
    fn every_ending_and_encoding_gives_the_same_lines() {
        assert_eq!(all(b"\xEF\xBB\xBFa\r\n\r\nb\rc\nd"), ["a", "", "b", "c", "d"]);
        assert_eq!(all(b"\xFF\xFEa\0\r\0\n\0b\0"), ["a", "b"]);
        assert_eq!(all(b"1\xA02\n"), ["1\u{fffd}2"]);
    }

    #[test]
    fn an_endless_line_is_refused() {
        let error = Lines::new(io::repeat(b'1'), None).read().unwrap_err();
        assert_eq!(error.to_string(), "the line is past the limit of 16 MiB");
    }
}
