//! The JSON line of a report or a failure.

use std::io::{self, BufWriter, Write};

use serde::Serialize;

use crate::error::Error;
use crate::puzzle::Metric;

pub(super) fn write_report(
    command: &str,
    ok: bool,
    body: &impl Serialize,
    metric: Option<Metric>,
    out: &mut dyn Write,
) -> io::Result<()> {
    // The buffer gathers the many small writes, and passes a long string straight on.
    let mut out = BufWriter::new(out);
    write_json_line(command, ok, &InMetric { body, metric: metric.map(Metric::name) }, &mut out)?;
    out.into_inner().map(drop).map_err(|failure| failure.into_error())
}

/// A report's fields, and then the metric if the command counts moves.
#[derive(Serialize)]
struct InMetric<T> {
    #[serde(flatten)]
    body: T,
    #[serde(skip_serializing_if = "Option::is_none")]
    metric: Option<&'static str>,
}

/// Appends one JSON object and a newline: `command`, `ok`, and then the fields of `body`.
pub fn json_line(command: &str, ok: bool, body: &impl Serialize, out: &mut Vec<u8>) {
    write_json_line(command, ok, body, out).expect("reports are plain data, and a vector takes any bytes");
}

fn write_json_line(command: &str, ok: bool, body: &impl Serialize, out: &mut impl Write) -> io::Result<()> {
    #[derive(Serialize)]
    struct Line<'a, T> {
        command: &'a str,
        ok: bool,
        #[serde(flatten)]
        body: T,
    }
    serde_json::to_writer(&mut *out, &Line { command, ok, body })?;
    out.write_all(b"\n")
}

/// A failure, in JSON.
#[derive(Serialize)]
pub struct Failure<'a> {
    kind: &'static str,
    message: &'a str,
    hint: Option<&'a str>,
    file: Option<&'a str>,
    line: Option<usize>,
    column: Option<usize>,
}

impl<'a> From<&'a Error> for Failure<'a> {
    fn from(error: &'a Error) -> Self {
        let (file, line, column) = (error.file(), error.line(), error.column());
        Self { kind: error.kind().name(), message: error.message(), hint: error.hint(), file, line, column }
    }
}

/// Writes 3 for 3.0.
pub fn whole_if_it_is<S: serde::Serializer>(&value: &f64, serializer: S) -> Result<S::Ok, S::Error> {
    match value.fract() == 0.0 && value.abs() < 1e18 {
        true => serializer.serialize_i64(value as i64),
        false => serializer.serialize_f64(value),
    }
}
