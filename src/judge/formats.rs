//! The judges that tilesh knows.

use super::{AnswerForm, Framing, Judge, Layout};
use crate::puzzle::{Goal, Shape, Size};

const EIGHT: Shape = Shape::Sliding(Size::of(3, 3));
const FIFTEEN: Shape = Shape::Sliding(Size::of(4, 4));
const ANY_LOWER_CASE: AnswerForm = AnswerForm::Letters { is_lower_case: true, longest: usize::MAX };

pub static JUDGES: [Judge; 9] = [
    Judge {
        names: &["uva1343", "poj2286"],
        shape: Shape::Rotation,
        goal: Some(Goal::Ordered),
        framing: Framing::UntilZero,
        layout: Layout::Line('0'),
        answer: AnswerForm::LettersAndSymbol,
        unsolvable: None,
        is_spaced: false,
    },
    Judge {
        names: &["poj1077", "hdu1043"],
        shape: EIGHT,
        goal: Some(Goal::Ordered),
        framing: Framing::UntilEnd,
        layout: Layout::Line('x'),
        answer: ANY_LOWER_CASE,
        unsolvable: Some("unsolvable"),
        is_spaced: false,
    },
    Judge {
        names: &["uva652"],
        shape: EIGHT,
        goal: Some(Goal::Ordered),
        framing: Framing::Counted,
        layout: Layout::Line('x'),
        answer: ANY_LOWER_CASE,
        unsolvable: Some("unsolvable"),
        is_spaced: true,
    },
    Judge {
        names: &["hdu3567"],
        shape: EIGHT,
        goal: None,
        framing: Framing::Counted,
        layout: Layout::Packed('X'),
        answer: AnswerForm::NumberedLetters,
        unsolvable: None,
        is_spaced: false,
    },
    Judge {
        names: &["luogu1379"],
        shape: EIGHT,
        goal: Some(Goal::Spiral),
        framing: Framing::Single,
        layout: Layout::Packed('0'),
        answer: AnswerForm::Distance,
        unsolvable: None,
        is_spaced: false,
    },
    Judge {
        names: &["uva10181"],
        shape: FIFTEEN,
        goal: Some(Goal::Ordered),
        framing: Framing::Counted,
        layout: Layout::Grid,
        answer: AnswerForm::Letters { is_lower_case: false, longest: 50 },
        unsolvable: Some("This puzzle is not solvable."),
        is_spaced: false,
    },
    Judge {
        names: &["aoj13b"],
        shape: EIGHT,
        goal: Some(Goal::Ordered),
        framing: Framing::Single,
        layout: Layout::Grid,
        answer: AnswerForm::Distance,
        unsolvable: None,
        is_spaced: false,
    },
    Judge {
        names: &["aoj13c"],
        shape: FIFTEEN,
        goal: Some(Goal::Ordered),
        framing: Framing::Single,
        layout: Layout::Grid,
        answer: AnswerForm::Distance,
        unsolvable: None,
        is_spaced: false,
    },
    Judge {
        names: &["leetcode773"],
        shape: Shape::Sliding(Size::of(3, 2)),
        goal: Some(Goal::Ordered),
        framing: Framing::UntilEnd,
        layout: Layout::Lists,
        answer: AnswerForm::Distance,
        unsolvable: Some("-1"),
        is_spaced: false,
    },
];
