//! What a text says of its answer besides the moves: a length, a centre symbol, or that there is no solution.

use super::sheet::Sheet;
use super::{Attempt, Form, Reading, StatedNumber};
use crate::puzzle::Shape;
use crate::read::token::{Kind, Token};
use crate::read::words::is_in;

/// Ways to say that a board has no solution, as [`words`](crate::read::words::words) would give them.
const NO_SOLUTION: [&str; 45] = [
    "unsolvable",
    "insolvable",
    "insoluble",
    "unsolveable",
    "impossible",
    "not solvable",
    "not possible",
    "no solution",
    "solution doesn t exist",
    "solution does not exist",
    "solution not found",
    "failed to find a solution",
    "solution cannot be found",
    "could not find a solution",
    "could not be solved",
    "unable to solve",
    "cannot be solved",
    "can t be solved",
    "can not be solved",
    "not reachable",
    "unreachable",
    "no path",
    "isn t solvable",
    "sin solución",
    "no tiene solución",
    "no hay solución",
    "no hay solucion",
    "no tiene solucion",
    "no se encontró solución",
    "no se encontró una solución",
    "não há solução",
    "não tem solução",
    "aucune solution",
    "goal not found",
    "goal state not found",
    "sem solução",
    "solução não encontrada",
    "pas de solution",
    "unlösbar",
    "无解",
    "不可解",
    "不可达",
    "nicht lösbar",
    "solvable false",
    "solvable no ",
];
/// With one of these, such a line asks a question, or only says that a search gave up.
const QUALIFIERS: &str = "if whether check checking checks or may might limit within time timeout depth yet half";

impl Sheet<'_> {
    /// `end` is where the last list of moves ends, in bytes.
    pub(super) fn add_claims(&self, reading: &mut Reading, end: Option<usize>) {
        let start = self.terms.start;
        reading.claims.lengths =
            reading.numbers.iter().filter(|it| it.is_claim).map(|it| (it.value as usize, it.line)).collect();
        reading.claims.likely_length = self.likely_length(reading);
        let lower = || self.text.to_lowercase();
        let says_solved = || {
            ["[]", "()", "already", "no moves"].iter().any(|sign| lower().contains(sign))
                || self.text.trim() == "0"
                || reading.numbers.iter().any(|number| number.value == 0 && number.names_length)
        };
        let no_moves = (reading.attempts.is_empty() && (start.is_solved() && says_solved()))
            .then_some(0)
            .or_else(|| reading.attempts.is_empty().then(|| lower().find("no moves needed"))?);
        reading.attempts.extend(no_moves.map(|_| Attempt::new(start, Form::Moves, 1)));
        if let Some(end) = end.or(no_moves).filter(|_| start.shape() == Shape::ROTATION && reading.attempts.len() == 1)
        {
            let is_symbol = |line: &&Vec<Token>| {
                line.len() == 1 || self.wording(*line).iter().any(|word| is_in(word, "symbol centre center"))
            };
            let mut after = self.lines.iter().skip_while(|line| line[line.len() - 1].span().end <= end.max(1));
            let same_line = after
                .clone()
                .next()
                .filter(|line| line[0].span().start < end && line[line.len() - 2].span().end == end);
            reading.claims.symbol =
                same_line.or_else(|| after.find(is_symbol)).and_then(|line| line[line.len() - 1].number());
        }
        // Beside an answer, only a line that says nothing else is a second claim.
        let is_claim = |line: &&Vec<Token>| {
            self.says_no_solution(line).is_some_and(|is_all| is_all || reading.attempts.is_empty())
        };
        if let Some(line) = self
            .lines
            .iter()
            .find(is_claim)
            .filter(|_| reading.attempts.iter().all(|it| it.written > 0 || it.form != Form::Boards))
        {
            reading.attempts.push(Attempt::new(start, Form::NoSolution, line[0].line as usize + 1));
        }
    }

    /// The cost of the path, or a number that stands alone above the only answer and opens the text.
    fn likely_length(&self, reading: &Reading) -> Option<(usize, usize)> {
        let [attempt] = &reading.attempts[..] else { return None };
        let is_count = |number: &StatedNumber| {
            let is_alone = self.lines[0].len() == 1 && self.lines[0][0].line as usize + 1 == number.line;
            is_alone && attempt.form == Form::Moves && attempt.line == number.line + 1 && number.value > 1
        };
        let is_cost = |number: &StatedNumber| ["cost of path N", "path cost N"].contains(&number.key.as_str());
        let mut likely = reading.numbers.iter().filter(|number| is_count(number) || is_cost(number));
        likely.next().filter(|_| likely.next().is_none()).map(|number| (number.value as usize, number.line))
    }

    /// `None` unless the line says that there is no solution. Otherwise, whether it says nothing else.
    fn says_no_solution(&self, line: &[Token]) -> Option<bool> {
        if self.lines.len() == 1 && matches!(line, [only] if only.text(self.text) == "False") {
            return Some(false);
        }
        if let [.., last] = line
            && last.text(self.text) == "-1"
        {
            let is_answer = line.len() > 2
                && line[line.len() - 2].kind == Kind::Colon
                && self.wording(line).iter().any(|it| is_in(it, "case answer moves output result"));
            let is_timing =
                |other: &&Vec<Token>| self.wording(*other).iter().any(|it| is_in(it, "time seconds elapsed"));
            let count = self.lines.len() - self.lines.iter().filter(is_timing).count();
            return (count == 1 && line.len() == 1 || count <= 2 && is_answer).then_some(false);
        }
        let words = Some(line)
            .filter(|line| line.len() < 30)
            .map(|line| crate::read::words::words(&self.text[line[0].span().start..line[line.len() - 1].span().end]))?;
        let sentence = format!(" {} ", words.join(" "));
        let phrase = NO_SOLUTION.iter().find(|phrase| {
            if phrase.is_ascii() { sentence.contains(&format!(" {phrase}")) } else { sentence.contains(*phrase) }
        })?;
        if phrase.starts_with("solvable") {
            return (!sentence.contains(" not ")).then_some(false);
        }
        let is_denied = sentence.contains(&format!("not {phrase}"))
            || sentence.ends_with(" false ")
            || sentence.ends_with(" no ")
            || line[line.len() - 1].text(self.text) == "0";
        let is_question =
            line.iter().any(|token| token.text(self.text) == "?") || words.iter().any(|word| is_in(word, QUALIFIERS));
        let rest = sentence.replace(phrase, "");
        let is_all = rest
            .split_whitespace()
            .all(|word| is_in(word, "it s this the there puzzle board is has exists found a bfs"));
        (!is_denied && !is_question).then_some(is_all)
    }
}
