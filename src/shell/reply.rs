//! What a session hands back to a program that embeds it, and the screen that collects that.

use std::io;

use super::session::{Ending, Screen, Session, Stream};
use crate::render::{Style, StyledText};

/// What some commands printed, and how they ended.
#[derive(Clone, Debug, Default)]
pub struct Reply {
    output: String,
    messages: String,
    /// The output and the messages in the order that they came: the stream, style and length of each piece.
    runs: Vec<(Stream, Style, usize)>,
    records: String,
    files: Vec<(String, String)>,
    clears_screen: bool,
    replaces_session: bool,
    exit_status: u8,
}

impl Reply {
    /// The results, without colour: what the binary writes to standard output.
    pub fn output(&self) -> &str {
        &self.output
    }

    /// Errors and notes: what the binary writes to standard error.
    pub fn messages(&self) -> &str {
        &self.messages
    }

    /// What the binary would exit with: 0 done, 1 failed, 3 stopped at a limit, 130 interrupted.
    pub fn exit_status(&self) -> u8 {
        self.exit_status
    }

    /// The output and the messages as a terminal shows them, in pieces of one colour. Each has its role and its text.
    ///
    /// The roles are `plain`, `strong`, `faint`, `good`, `warning`, `bad`, `command` (something to type), `moves`,
    /// `home` (a piece where the goal wants it) and `moved`. Treat any other as `plain`.
    pub fn spans(&self) -> impl Iterator<Item = (&'static str, &str)> {
        let (mut output, mut messages) = (self.output(), self.messages());
        self.runs.iter().map(move |&(stream, style, length)| {
            let rest = if stream == Stream::Results { &mut output } else { &mut messages };
            let (text, after) = rest.split_at(length);
            *rest = after;
            (style.name(), text)
        })
    }

    /// The JSON Lines that [`Session::with_records`] asks for.
    pub fn records(&self) -> &str {
        &self.records
    }

    /// The name and the text of each file that an [isolated](Session::isolated) session wrote.
    pub fn files(&self) -> impl Iterator<Item = (&str, &str)> {
        self.files.iter().map(|(name, text)| (name.as_str(), text.as_str()))
    }

    /// Whether `clear` was among the commands.
    pub fn clears_screen(&self) -> bool {
        self.clears_screen
    }

    /// Whether a saved session was loaded, so that the history from before it is gone.
    pub fn replaces_session(&self) -> bool {
        self.replaces_session
    }

    fn add(&mut self, stream: Stream, style: Style, text: &str) {
        if stream == Stream::Results { &mut self.output } else { &mut self.messages }.push_str(text);
        match self.runs.last_mut() {
            Some(last) if (last.0, last.1) == (stream, style) => last.2 += text.len(),
            _ => self.runs.push((stream, style, text.len())),
        }
    }
}

type Listener<'a> = &'a mut (dyn FnMut(&Session, Reply) + Send);

/// A screen that collects a reply.
pub(super) struct Capture<'a> {
    reply: Reply,
    width: Option<usize>,
    /// If there is one, it gets a reply for each statement.
    listener: Option<Listener<'a>>,
}

impl<'a> Capture<'a> {
    pub fn new(width: Option<usize>, listener: Option<Listener<'a>>) -> Self {
        Self { reply: Reply::default(), width, listener }
    }

    pub fn take(&mut self, ending: Ending) -> Reply {
        Reply { exit_status: ending.exit_status(), ..std::mem::take(&mut self.reply) }
    }
}

impl Screen for Capture<'_> {
    fn show(&mut self, stream: Stream, page: &StyledText) -> io::Result<()> {
        page.runs().for_each(|(style, text)| self.reply.add(stream, style, text));
        Ok(())
    }

    fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.reply.add(Stream::Results, Style::Plain, &String::from_utf8_lossy(bytes));
        Ok(())
    }

    fn clear(&mut self) -> io::Result<()> {
        self.reply.clears_screen = true;
        Ok(())
    }

    fn width(&self, _: Stream) -> Option<usize> {
        self.width
    }

    fn record(&mut self, json: &[u8]) {
        self.reply.records.push_str(&String::from_utf8_lossy(json));
    }

    fn offer_file(&mut self, name: String, text: String) {
        self.reply.files.push((name, text));
    }

    fn replace_session(&mut self) {
        self.reply.replaces_session = true;
    }

    fn end_statement(&mut self, session: &Session, ending: Ending) {
        if let Some(listener) = self.listener.take() {
            listener(session, self.take(ending));
            self.listener = Some(listener);
        }
    }
}
