//! `compare`.

use crate::error::{ErrorKind, Result};
use crate::shell::args::Args;
use crate::shell::command::Opt;
use crate::shell::context::Context;
use crate::shell::report::Answer;

pub const OPTIONS: &[Opt] = &[];
pub const LIMIT: Opt = Opt::new("--limit", "N", "");

pub fn compare(_: &mut Context, _: &Args) -> Result<Answer> {
    Err(ErrorKind::Internal.error("`compare` is not built yet"))
}
