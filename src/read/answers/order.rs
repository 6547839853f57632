//! The order in which a path is printed. From the goal back to the start is a fair way to print one, unless the text
//! presents it as the way forwards.

use crate::read::boards::{Role, role_in};
use crate::read::words::{is_in, words};

/// What a number must follow to count the steps of a path. An estimate, such as `h = 2`, also grows away from the goal.
const STEP_WORDS: &str = "step move state stage paso passo";
/// How the words begin with which a heading says that its path is backwards.
const BACKWARD_STEMS: [&str; 3] = ["back", "revers", "bottom"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    Forwards,
    /// From the goal to the start.
    Backwards,
    /// The same, but its steps are numbered from the goal, or its heading says that it leads to the goal.
    WrongWay,
}

impl Order {
    /// Of a path that is printed from the goal. `captions` has the text before each of its boards, in the order of the text.
    pub(super) fn of_backward_path(captions: &[&str]) -> Self {
        let heading = captions.first().copied().unwrap_or_default();
        let heading: Vec<&str> = heading.lines().rev().filter(|line| !line.trim().is_empty()).take(3).collect();
        let says_backwards = |word: String| BACKWARD_STEMS.iter().any(|stem| word.starts_with(stem));
        let is_announced = heading.iter().flat_map(|line| words(line)).any(says_backwards);
        match heading.iter().find_map(|line| ends_named_in(line)) {
            _ if is_announced || captions.len() < 3 => Self::Backwards,
            Some((Role::Goal, Role::Start)) => Self::Backwards,
            Some((Role::Start, Role::Goal)) => Self::WrongWay,
            _ if counts_up(&captions[1..]) => Self::WrongWay,
            _ => Self::Backwards,
        }
    }
}

/// The two boards of a sentence such as "from the start to the goal".
fn ends_named_in(line: &str) -> Option<(Role, Role)> {
    let line = line.to_lowercase();
    let (from, to) = line.split_once("from ")?.1.split_once(" to ")?;
    role_in(from).zip(role_in(to))
}

fn counts_up(captions: &[&str]) -> bool {
    let numbers: Option<Vec<usize>> = captions.iter().map(|caption| step_number(caption)).collect();
    numbers.is_some_and(|numbers| numbers.windows(2).all(|pair| pair[0].checked_add(1) == Some(pair[1])))
}

/// The number in a caption such as `Step 3:` or `Move no. 3`.
fn step_number(caption: &str) -> Option<usize> {
    let (before, rest) = caption.split_at(caption.find(|c: char| c.is_ascii_digit())?);
    let noun = words(before.rsplit('\n').next()?).into_iter().rfind(|word| !is_in(word, "no number num"))?;
    is_in(&noun, STEP_WORDS).then(|| rest.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok())?
}
