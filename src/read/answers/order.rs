//! The order in which a path is printed. From the goal back to the start is a fair way to print one, unless the text
//! presents it as the way forwards.

use crate::read::boards::{Role, role_in};
use crate::read::words::{has_word, is_in, words};

/// What a number must follow to count the steps of a path. An estimate, such as `h = 2`, also grows away from the goal.
const STEP_WORDS: &str = "step move state stage paso passo";
/// How the words begin with which a heading says that its path is backwards.
const BACKWARD_STEMS: [&str; 3] = ["back", "revers", "bottom"];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Order {
    #[default]
    Forwards,
    /// From the goal to the start, as its heading or its numbers show.
    Backwards,
    /// From the goal to the start, with no sign that this is meant.
    Unannounced,
    /// From the goal to the start, though its steps count up from the goal, or its heading says that it leads to the goal.
    WrongWay,
}

impl Order {
    /// Of a path that is printed from the goal. `captions` has the text before each of its boards, in the order of the text.
    pub(super) fn of_backward_path(captions: &[&str]) -> Self {
        let heading = captions.first().copied().unwrap_or_default();
        let heading: Vec<&str> = heading.lines().rev().filter(|line| !line.trim().is_empty()).take(3).collect();
        let says_backwards = |word: String| BACKWARD_STEMS.iter().any(|stem| word.starts_with(stem));
        let is_announced = heading.iter().flat_map(|line| words(line)).any(says_backwards);
        let steps = captions.iter().skip(1).map(|caption| first_number(caption)).collect::<Option<Vec<_>>>();
        let counts_by = |change: isize| {
            let is_next = |pair: &[(String, usize)]| pair[0].1.checked_add_signed(change) == Some(pair[1].1);
            steps.as_ref().is_some_and(|steps| steps.len() > 1 && steps.windows(2).all(is_next))
        };
        let says = |ends| heading.iter().filter(move |line| ends_named_in(line) == Some(ends));
        match () {
            () if captions.len() < 3 || says((Role::Goal, Role::Start)).next().is_some() => Self::Backwards,
            () if says((Role::Start, Role::Goal)).any(|line| has_word(line, &["from"])) => Self::WrongWay,
            () if is_announced || counts_by(-1) => Self::Backwards,
            () if counts_by(1) && steps.iter().flatten().all(|(noun, _)| is_in(noun, STEP_WORDS)) => Self::WrongWay,
            () => Self::Unannounced,
        }
    }
}

/// The two boards of a sentence such as "from the start to the goal" or "goal -> start".
fn ends_named_in(line: &str) -> Option<(Role, Role)> {
    let line = line.to_lowercase();
    let (from, to) = [" to ", "->", "→"].iter().find_map(|sign| line.rsplit_once(sign))?;
    role_in(from).zip(role_in(to))
}

/// The number in a caption such as `Step 3:` or `Move no. 3`, after the word that it counts.
fn first_number(caption: &str) -> Option<(String, usize)> {
    let (before, rest) = caption.split_at(caption.find(|c: char| c.is_ascii_digit())?);
    let noun = words(before.rsplit('\n').next()?).into_iter().rfind(|word| !is_in(word, "no number num"));
    Some((noun.unwrap_or_default(), rest.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()?))
}
