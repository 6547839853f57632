//! The likely causes of a fault, each as the end of a sentence.

use crate::testing::cases::SearchMistake;
use crate::testing::hunt::LikelyCause;

pub fn of_search(mistake: SearchMistake) -> &'static str {
    match mistake {
        SearchMistake::BlankCounted => "a heuristic that counts the blank as a tile, and so overestimates.",
        SearchMistake::SeenTooSoon => {
            "a board is marked as seen when it joins the queue, so a shorter way to it is ignored. Mark it when it leaves the queue, or keep its best cost."
        }
        SearchMistake::Weighted => {
            "the heuristic weighs more than the cost so far. The queue must be ordered by exactly g + h."
        }
        SearchMistake::Greedy => {
            "the search does not take the board with the least g + h first. Check what the queue is ordered by, and that g grows by 1 with each move."
        }
    }
}

pub fn explanation(cause: LikelyCause) -> String {
    let text = match cause {
        LikelyCause::OtherGoal(name) => {
            return format!("the answer is right for the `{name}` goal, which is not this case's.");
        }
        LikelyCause::NoSolvabilityTest => {
            "nothing tests whether the board can be solved. Half of all boards cannot, so count inversions before searching."
        }
        LikelyCause::Parity => {
            "the parity rule for odd widths. On an even width, the blank's row counts as well as the inversions."
        }
        LikelyCause::Solvability => {
            "it is wrong about which boards can be solved. Look at its parity test, and at any limit on its depth or its nodes."
        }
        LikelyCause::Flipped => {
            "its letters work when each is turned round. They may name the way that the tile goes, and not the blank's."
        }
        LikelyCause::Misnamed => {
            "two directions have each other's names. All four must name the way that the blank goes, or all four the tile's."
        }
        LikelyCause::Reversed => {
            "its moves work backwards. A path that is read off from the goal, parent by parent, must be reversed."
        }
        LikelyCause::NotShortest => {
            "a heuristic that overestimates, which `audit` can tell; a queue ordered by h and not g + h; or a board marked as seen before the shortest way to it is known."
        }
        LikelyCause::CountsBoards => {
            "each length is one more than the moves. It may count the boards of the path, or give the start a distance of 1."
        }
        LikelyCause::OneTooFew => {
            "each length is one less than the moves. It may give the depth of the goal's parent, or subtract 1 from a count of moves."
        }
        LikelyCause::StopsShort => {
            "its answer stops one move short of the goal. Look at the loop that builds or prints the path: it may leave out the last board."
        }
        LikelyCause::StartsLate => {
            "its answer lacks its first move. Look at the loop that builds or prints the path: it may stop one parent too soon."
        }
        LikelyCause::SkipsStep => {
            "its path leaves out a board. Look at the loop that builds or prints the path: it may go back two parents at once."
        }
        LikelyCause::WrapsAround => {
            "the blank goes off one side of the board and comes back at the other. A move left or right must stay in its row."
        }
        LikelyCause::TooLong => "its moves solve the board, but are more than the judge allows.",
        LikelyCause::Tie => {
            "a tie broken the wrong way. Its solution is a shortest one, but the judge wants the first in dictionary order."
        }
        LikelyCause::SymbolOrder => {
            "it tries the symbols one after another. The judge wants the dictionary's first of the shortest solutions for all three."
        }
        LikelyCause::SolvedBoard => {
            "it does not see that the board is solved. Check its goal, and that it tests the start before moving."
        }
        LikelyCause::Format => {
            "the form of the output. Compare capitals, spaces, empty lines and case numbers, and send debugging to stderr."
        }
        LikelyCause::InputFormat => {
            "it reads another format. It failed every board that was tried, even the easiest, so its search may well be right; but this judge would reject it."
        }
        LikelyCause::OneCase => {
            "it handles only one case a run: it stops after the first, or reads all its input as one board. This case passes alone, so read them in a loop."
        }
        LikelyCause::LeftoverState => {
            "state left over from an earlier case, since this one passes alone. Reset visited sets, queues and bounds for each case."
        }
    };
    text.to_owned()
}
