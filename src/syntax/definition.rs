//! The file that defines a cycle puzzle. docs/own-puzzles.md describes it.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Lines, keyword};
use crate::error::{Error, ErrorKind, Place, Result, SourceLine};
use crate::phrase::{counted, quoted};
use crate::puzzle::cycles::{Definition, Draft};

const KEYWORDS: [&str; 4] = ["cells", "goal", "pieces", "move"];
const LONGEST_NAME: usize = 16;
const MOST_WORDS: usize = 100_000;

/// A keyword and the words after it, grouped by line. A bracket counts as a word.
struct Block {
    keyword: Place,
    rows: Vec<Vec<Place>>,
}

impl Block {
    fn is(&self, keyword: &str) -> bool {
        self.keyword.text().eq_ignore_ascii_case(keyword)
    }
}

fn fault(place: &Place, message: impl Into<String>) -> Error {
    ErrorKind::Syntax.error(message.into()).at(place.clone())
}

/// Whether the next line that is not empty or a comment starts a definition.
pub fn is_definition(lines: &mut Lines) -> Result<bool> {
    Ok(lines.peek_at_code()?.is_some_and(|line| line.text.trim_start().starts_with("tilesh puzzle")))
}

/// Reads a definition. The puzzle is called `name`, less any characters other than letters, digits, `-` and `_`.
pub fn read(lines: &mut Lines, name: &str) -> Result<&'static Definition> {
    let blocks = blocks(lines)?;
    let all = |keyword: &'static str| blocks.iter().filter(move |block| block.is(keyword));
    let missing = |what: &str, example: &str| {
        fault(&lines.end(), format!("the definition has no {what}")).with_hint(format!("add {example}"))
    };
    if let Some(second) = all("cells").nth(1).or(all("pieces").nth(1)) {
        return Err(fault(&second.keyword, format!("there is a second {} block", quoted(second.keyword.text()))));
    }
    if let Some(extra) = all("goal").nth(Definition::MAX_GOALS) {
        return Err(fault(&extra.keyword, format!("that is past the limit of {} goals", Definition::MAX_GOALS)));
    }
    let cells = all("cells").next().ok_or_else(|| missing("`cells`", "`cells`, and under it a name for each cell"))?;
    let first_goal =
        all("goal").next().ok_or_else(|| missing("`goal`", "`goal`, and under it a piece for each cell"))?;
    let mut draft = Draft { drawing: drawing(cells)?, ..Draft::default() };
    draft.pieces = pieces(all("pieces").next().unwrap_or(first_goal), &draft)?;
    draft.goals = all("goal").map(|block| goal(block, &draft)).collect::<Result<_>>()?;
    all("move").try_for_each(|block| add_move(block, &mut draft))?;
    if draft.moves.is_empty() {
        return Err(missing("move", "a line such as `move A (a b c)`"));
    }
    let name: String = name.chars().filter(|c| c.is_alphanumeric() || "-_".contains(*c)).take(32).collect();
    Ok(Definition::shared(if name.is_empty() { "puzzle" } else { &name }, draft))
}

fn words(line: &Arc<SourceLine>) -> Vec<Place> {
    let (code, mut words) = (line.text.split('#').next().unwrap_or_default(), Vec::<Place>::new());
    let is_bracket = |text: &str| text.starts_with(['(', ')']);
    for (at, c) in code.char_indices().filter(|&(_, c)| !c.is_whitespace() && c != ',') {
        let is_full = words.len() > MOST_WORDS;
        match words.last_mut() {
            Some(last) if last.end == at && !is_bracket(last.text()) && !is_bracket(&code[at..]) => {
                last.end += c.len_utf8()
            }
            _ if is_full => break,
            _ => words.push(Place::new(line, at, at + c.len_utf8())),
        }
    }
    words
}

fn blocks(lines: &mut Lines) -> Result<Vec<Block>> {
    let (mut blocks, mut has_header, mut count) = (Vec::<Block>::new(), false, 0);
    while let Some(line) = lines.read()? {
        let words = words(&line);
        let Some((first, rest)) = words.split_first() else { continue };
        count += words.len();
        let open = blocks.last_mut().filter(|block| !block.is("move") && !words.iter().any(|word| word.text() == "("));
        match open {
            _ if count > MOST_WORDS => return Err(fault(first, "the definition is far too long")),
            _ if !has_header => has_header = check_header(&words).map(|()| true)?,
            _ if KEYWORDS.iter().any(|keyword| keyword.eq_ignore_ascii_case(first.text())) => {
                blocks.push(Block {
                    keyword: first.clone(),
                    rows: Vec::from_iter((!rest.is_empty()).then(|| rest.to_vec())),
                });
            }
            Some(block) => block.rows.push(words),
            None => return Err(keyword::unknown(first.text(), "keyword", &KEYWORDS).at(first.clone())),
        }
    }
    Ok(blocks)
}

fn check_header(words: &[Place]) -> Result<()> {
    match words.iter().map(Place::text).collect::<Vec<_>>()[..] {
        ["tilesh", "puzzle", "1"] => Ok(()),
        ["tilesh", "puzzle", version] if version.parse::<u32>().is_ok_and(|version| version > 1) => {
            Err(fault(&words[2], "the definition is for a newer tilesh").with_hint("upgrade tilesh to read it"))
        }
        _ => Err(fault(&words[0], "a definition starts with the line `tilesh puzzle 1`")
            .with_hint("`new --puzzle pancakes-4; save - --as puzzle` shows one")),
    }
}

fn checked_name(word: &Place) -> Result<String> {
    let text = word.text();
    if text.chars().count() > LONGEST_NAME || !text.chars().all(|c| c.is_alphanumeric() || c == '_') {
        let hint = format!("a name has up to {LONGEST_NAME} letters, digits and `_`, with spaces between names");
        return Err(fault(word, format!("{} is not a name", quoted(text))).with_hint(hint));
    }
    // At the start of a row it would be read as the keyword.
    if KEYWORDS.iter().any(|keyword| keyword.eq_ignore_ascii_case(text)) {
        return Err(fault(word, format!("{} is a keyword, and must start its line", quoted(text))));
    }
    Ok(text.to_owned())
}

fn drawing(block: &Block) -> Result<Vec<Vec<Option<String>>>> {
    let (most, mut names) = (Definition::MAX_CELLS, Vec::new());
    if block.rows.len() > most || block.rows.iter().any(|row| row.len() > most) {
        return Err(fault(&block.keyword, format!("the drawing is past the limit of {most} rows and columns")));
    }
    let mut cell = |word: &Place| match word.text() {
        "." => Ok(None),
        name if names.iter().any(|other| other == name) => {
            Err(fault(word, format!("two cells are named {}", quoted(name))))
        }
        _ if names.len() == most => Err(fault(word, format!("that is past the limit of {most} cells"))),
        _ => checked_name(word).inspect(|name| names.push(name.clone())).map(Some),
    };
    let rows = block.rows.iter().map(|row| row.iter().map(&mut cell).collect()).collect::<Result<_>>()?;
    if names.len() < 2 {
        return Err(fault(&block.keyword, "a puzzle has at least two cells")
            .with_hint("name them under `cells`, as in `a b c`"));
    }
    Ok(rows)
}

/// The block's words, one for each cell in reading order, without the dots that mark gaps.
fn by_cell<'b>(block: &'b Block, draft: &Draft) -> Result<Vec<&'b Place>> {
    let words: Vec<&Place> = block.rows.iter().flatten().filter(|word| word.text() != ".").collect();
    let cells = draft.drawing.iter().flatten().flatten().count();
    if words.len() != cells {
        let message = format!(
            "{} has {}, but there are {cells} cells",
            quoted(block.keyword.text()),
            counted(words.len(), "piece")
        );
        return Err(fault(words.get(cells).copied().unwrap_or(&block.keyword), message));
    }
    let is_drawn = block.rows.iter().flatten().count() > cells;
    for (y, row) in block.rows.iter().enumerate().filter(|_| is_drawn) {
        let is_gap = |x: usize| draft.drawing.get(y).and_then(|cells| cells.get(x)).is_none_or(Option::is_none);
        if let Some(x) = (0..row.len()).find(|&x| (row[x].text() == ".") != is_gap(x)) {
            return Err(fault(&row[x], "the gaps here differ from those under `cells`"));
        }
    }
    Ok(words)
}

fn pieces(block: &Block, draft: &Draft) -> Result<Vec<String>> {
    let piece = |word: &Place| match word.text() {
        "?" if block.is("goal") => Err(fault(word, "a goal with a `?` does not say which pieces there are")
            .with_hint("add `pieces`, and under it a piece for each cell")),
        _ => checked_name(word),
    };
    by_cell(block, draft)?.into_iter().map(piece).collect()
}

fn goal(block: &Block, draft: &Draft) -> Result<Vec<Option<String>>> {
    let mut spare = BTreeMap::<&str, usize>::new();
    draft.pieces.iter().for_each(|piece| *spare.entry(piece).or_default() += 1);
    let piece = |word: &Place| match (word.text(), spare.get_mut(word.text())) {
        ("?", _) => Ok(None),
        (name, None) => Err(fault(word, format!("there is no piece {}", quoted(name)))),
        (name, Some(0)) => Err(fault(word, format!("the goal needs more of piece {} than there are", quoted(name)))),
        (name, Some(count)) => {
            *count -= 1;
            Ok(Some(name.to_owned()))
        }
    };
    by_cell(block, draft)?.into_iter().map(piece).collect()
}

fn add_move(block: &Block, draft: &mut Draft) -> Result<()> {
    let example = "write a move as in `move A (a b c) (d e)`";
    let Some((name, words)) = block.rows.first().and_then(|row| row.split_first()).filter(|(_, rest)| !rest.is_empty())
    else {
        return Err(fault(&block.keyword, "a move needs a letter and a cycle").with_hint(example));
    };
    let letter = match name.text().as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => char::from(letter.to_ascii_uppercase()),
        _ => return Err(fault(name, "a move's name is one letter, from A to Z").with_hint(example)),
    };
    if draft.moves.contains_key(&letter) {
        return Err(fault(name, format!("there is already a move {letter}")));
    }
    let names: Vec<&str> = draft.drawing.iter().flatten().flatten().map(String::as_str).collect();
    let cycles =
        cycles(words, &names).map_err(|error| if error.hint().is_none() { error.with_hint(example) } else { error })?;
    draft.moves.insert(letter, cycles);
    Ok(())
}

fn cycles(words: &[Place], names: &[&str]) -> Result<Vec<Vec<u8>>> {
    let (mut cycles, mut open) = (Vec::<Vec<u8>>::new(), None);
    for word in words {
        match (word.text(), open, cycles.last().map_or(0, Vec::len)) {
            ("(", None, _) => {
                cycles.push(Vec::new());
                open = Some(word);
            }
            ("(", Some(_), _) => break,
            (_, None, _) => return Err(fault(word, "a cycle starts with `(`")),
            (")", Some(start), ..2) => return Err(fault(&start.through(word), "a cycle has at least two cells")),
            (")", ..) => open = None,
            (name, ..) => {
                let cell = names.iter().position(|own| *own == name).map(|cell| cell as u8).ok_or_else(|| {
                    fault(word, format!("there is no cell {}", quoted(name)))
                        .with_hint("cycles use the names under `cells`")
                })?;
                if cycles.iter().flatten().any(|&other| other == cell) {
                    let error = fault(word, format!("cell {} is in this move twice", quoted(name)));
                    return Err(error.with_hint("the cycles of one move share no cell"));
                }
                cycles.last_mut().into_iter().for_each(|cycle| cycle.push(cell));
            }
        }
    }
    open.map_or(Ok(cycles), |start| Err(fault(start, "this bracket is never closed")))
}
