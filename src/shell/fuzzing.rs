//! Each parser as a function of bytes, for the targets in `fuzz/`. None of them touches a file or starts a program.

use std::io::Cursor;

use super::arguments::{Args, read_words};
use super::commands::COMMANDS;
use super::session::{Session, saved};
use super::{complete, interpreter};
use crate::contest::{Cases, Judge};
use crate::error::Result;
use crate::host::Watch;
use crate::host::store::Header;
use crate::puzzle::{Board, Goal, Puzzle, Shape, Size};
use crate::read::answers::{self, Form, Terms};
use crate::read::{self, BoardStream, Expected, boards};
use crate::render::{self, StyledText};
use crate::syntax::{self, Lines, quantity};

fn lines(bytes: &[u8]) -> Lines {
    Lines::new(Cursor::new(bytes.to_vec()), Some("input"))
}

/// Returns the value, if there is one. Otherwise renders the error, and checks that it has no control characters.
fn shown<T>(result: Result<T>) -> Option<T> {
    let mut page = StyledText::new(Some(60), true);
    let value = result.map_err(|error| render::error(&mut page, &error, None)).ok();
    assert!(!page.text().contains(|c: char| c.is_control() && c != '\n'));
    value
}

/// Statements, options, quantities and completion.
pub fn command(bytes: &[u8]) {
    static SESSION: std::sync::LazyLock<Session> = std::sync::LazyLock::new(Session::new);
    let mut lines = lines(bytes);
    while let Some(line) = shown(lines.read()).flatten() {
        assert!(line.text.is_char_boundary(complete::complete(&SESSION, &line.text).start));
        interpreter::is_unfinished(&SESSION, &line.text);
        for statement in syntax::statements(&line).filter_map(shown) {
            for word in &statement.words {
                shown(word.parse(quantity::count));
                shown(word.parse(quantity::duration));
                shown(word.parse(quantity::bytes));
                shown(word.parse(quantity::shape));
                shown(word.parse(quantity::shard));
            }
            let args = shown(
                statement
                    .name
                    .parse(|name| COMMANDS.find(name))
                    .and_then(|command| Args::new(command.signature(), statement)),
            );
            args.map(|args| read_words(&args.words, |_| Ok(())));
        }
    }
}

/// Whatever is read as a board is written and read again as the same one.
pub fn board(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    for expected in [Expected::default(), Expected::required(Some(Size::of(3, 2)))] {
        for (board, _) in BoardStream::new(&mut lines(bytes), expected.clone()).filter_map(|entry| shown(entry.board)) {
            assert_eq!(board.to_string().parse::<Board>().ok(), Some(board));
        }
        for found in boards::boards(&text, &expected) {
            assert!(found.cells.iter().chain([&found.span]).all(|span| text.get(span.clone()).is_some()));
        }
    }
}

/// The moves that are worked out from tiles or boards can all be made, and lead to the board that the answer ends on.
pub fn answers(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    for board in ["413726058", "123/405", "111132323132231222312133"] {
        let puzzle =
            Puzzle::new(board.parse().expect("it is a board"), Goal::Ordered).expect("the goal suits any board");
        let reading = answers::read(&text, &Terms::new(&puzzle));
        shown(reading.doubt.map_or(Ok(()), Err));
        for attempt in reading.attempts {
            assert!(attempt.form == Form::Moves || attempt.moves.len() == attempt.legal());
            assert_eq!(puzzle.after(&attempt.moves[..attempt.legal()]), Some(attempt.end));
        }
    }
}

/// The moves of sliding puzzles and of the Rotation Game.
pub fn moves(bytes: &[u8]) {
    let mut lines = lines(bytes);
    while let Some(line) = shown(lines.read()).flatten() {
        for shape in Shape::BUILT_IN {
            shown(syntax::moves::each(&line, shape, |_| Ok(())));
        }
    }
}

/// Whatever is read as a definition is written and read again as the same one, and its scrambles are solvable.
pub fn definition(bytes: &[u8]) {
    let Some(definition) = shown(syntax::definition::read(&mut lines(bytes), "input")) else { return };
    assert_eq!(syntax::definition::read(&mut lines(definition.text().as_bytes()), "input").ok(), Some(definition));
    let solved = Puzzle::solved_shape(definition.into(), Goal::Ordered).expect("it has its own goal");
    let scrambled = solved.scrambled(1);
    assert!(scrambled.is_solvable());
    let again = read::pieces::pick(&mut lines(scrambled.board().to_string().as_bytes()), definition, None);
    assert_eq!(again.ok().map(|picked| picked.board).as_ref(), Some(scrambled.board()));
    shown(read::pieces::pick(&mut lines(bytes), definition, None));
}

/// The input of every judge.
pub fn judge(bytes: &[u8]) {
    for judge in Judge::all() {
        let mut lines = lines(bytes);
        let mut cases = Cases::new(judge, &mut lines).expect("every judge's goal suits its board");
        assert!(cases.by_ref().filter_map(shown).all(|case| case.puzzle.shape() == judge.shape));
        cases.has_surplus();
    }
}

/// A session that loads must be the same after it is saved and loaded again.
pub fn session(bytes: &[u8]) {
    let read = |bytes: &[u8]| {
        shown(saved::read(&mut lines(bytes), &Watch::default()))
            .and_then(|state| Some((state.history?, state.settings)))
    };
    if let Some((history, settings)) = read(bytes) {
        let state = super::session::state::State { history: Some(history.clone()), settings, ..Default::default() };
        assert_eq!(read(saved::write(&state).unwrap().as_bytes()), Some((history, settings)));
    }
}

/// The header of a stored table.
pub fn table_header(bytes: &[u8]) {
    assert!(Header::parse(bytes, "t").is_none() || bytes.len() == 256);
}

#[cfg(test)]
mod tests {
    /// Every input that has ever found a fault, and the seeds that the fuzzers start from.
    #[test]
    fn no_sample_trips_any_parser() {
        let samples = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/fuzz")).unwrap();
        for bytes in samples.map(|entry| std::fs::read(entry.unwrap().path()).unwrap()) {
            for parser in [
                super::command,
                super::board,
                super::answers,
                super::moves,
                super::definition,
                super::judge,
                super::session,
                super::table_header,
            ] {
                parser(&bytes);
            }
        }
    }
}
