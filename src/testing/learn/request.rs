//! What the user has asked of a hunt without a judge.

use std::time::Duration;

use crate::puzzle::{Goal, Size};
use crate::read::answers::Directions;
use crate::testing::run::delivery::Instructions;

pub struct Request {
    pub instructions: Instructions,
    /// From `--size` and `--goal`.
    pub size: Option<Size>,
    pub goal: Option<Goal>,
    /// The session's size and goal, which are tried first if the program's source suggests no others.
    pub usual: (Size, Goal),
    pub accepts_any: bool,
    pub directions: Option<Directions>,
    pub timeout: Option<Duration>,
}
