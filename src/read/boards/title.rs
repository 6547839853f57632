//! Tells a goal from a start. A title counts only if it labels its board, as `Goal state:` and `target =` do. The word
//! "goal" in a sentence does not.

use std::ops::Range;

use super::{Found, Standing};
use crate::puzzle::Goal;
use crate::read::words::{has_word, is_in, words};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Start,
    Goal,
    /// Where a program stopped: a board that would be the goal, but is printed after the moves.
    Outcome,
}

const START_WORDS: &str = "start starting initial init begin beginning source src origin original scrambled shuffled \
    current given inicial inicio início iniziale initiale départ depart anfang anfangszustand startzustand awal ini \
    başlangıç początkowy начальное начальная начальный исходное исходная старт đầu";
const GOAL_WORDS: &str = "goal goals goalstate target destination dest dst desired objective aim win winning meta objetivo objectif but \
    cible obiettivo destino ziel zielzustand endzustand doel tujuan hedef cel docelowy цель целевое целевая целевой đích tiêu";
/// These name the goal too, but a program also prints them above the board on which it stopped.
const END_WORDS: &str = "end ending final finale finish finished solved fin akhir końcowy конечное конечная конечный";
/// Languages that put no spaces between words, or that inflect them.
const START_PARTS: [&str; 11] =
    ["初始", "起始", "开始", "開始", "初期", "起点", "초기", "시작", "스타트", "スタート", "प्रारंभ"];
const GOAL_PARTS: [&str; 7] = ["目标", "目標", "目的", "ゴール", "목표", "लक्ष्य", "الهدف"];
const END_PARTS: [&str; 8] = ["最终", "最終", "结束", "終了", "终止", "终点", "최종", "終点"];
/// The words that a label may have beside the one that names the role.
const FILLERS: &str = "state states board config configuration position pos matrix mat grid puzzle node arrangement array \
    arr list tiles layout situation order status string str vector data values is was be the a of this as follows here \
    np numpy new int tuple vec set for our your my n x s b contents make quote es é è est ist do da de del du jogo juego estado état etat stato tablero tabuleiro \
    состояние позиция zustand durum durumu stan";
/// After one of these, a role's word is part of a sentence about reaching that board.
const VERBS: &str = "to reach reaches reached reaching find finds found never not no from towards toward be get gets got \
    already is was were if until when it i";
const REQUESTS: &str = "enter input type give provide insert ingrese introduce digite entrez masukkan введите";
const ARROWS: [&str; 7] = ["->", "=>", "→", "⇒", "⟶", "➔", "↓"];
/// How far from a board to look for its title, in bytes.
const REACH: usize = 400;

/// What a title's word says: the role, and whether it is one of the [`END_WORDS`].
fn meaning(word: &str) -> Option<(Role, bool)> {
    let has = |parts: &[&str]| !word.is_ascii() && parts.iter().any(|part| word.contains(part));
    match () {
        () if is_in(word, GOAL_WORDS) || has(&GOAL_PARTS) => Some((Role::Goal, false)),
        () if is_in(word, END_WORDS) || has(&END_PARTS) => Some((Role::Goal, true)),
        () => (is_in(word, START_WORDS) || has(&START_PARTS)).then_some((Role::Start, false)),
    }
}

/// The role that any word of a sentence names, the last such word first.
pub fn role_in(sentence: &str) -> Option<Role> {
    let weak = || has_word(sentence, &["puzzle", "input", "from"]).then_some(Role::Start);
    words(sentence)
        .iter()
        .rev()
        .filter(|word| *word != "but")
        .find_map(|word| meaning(word))
        .map(|it| it.0)
        .or_else(weak)
}

/// What a title says, if it is a label.
fn label(title: &[String]) -> Option<(Role, bool)> {
    match title {
        [only] if only == "to" => return Some((Role::Goal, false)),
        [only] if is_in(only, "from input puzzle") => return Some((Role::Start, false)),
        // A bare "solution" is the answer.
        _ if title.windows(2).any(|pair| pair == ["solution", "state"]) => return Some((Role::Goal, true)),
        _ => {}
    }
    // Lisp's `:initial-contents` may follow any name.
    let at = (0..title.len()).rev().find(|&at| {
        meaning(&title[at]).is_some()
            && title.get(at + 1).is_none_or(|next| next != "contents")
            && (title[at] != "but" || title.len() <= 2)
    })?;
    let (before, after) = (&title[..at], &title[at + 1..]);
    let is_request = before.iter().any(|word| is_in(word, REQUESTS));
    let is_object =
        before.iter().rev().filter(|word| !is_in(word, "the a its your")).take(1).any(|word| is_in(word, VERBS));
    let is_named_only = after.iter().all(|word| is_in(word, FILLERS) || word.len() == 1);
    let is_short = title[at].chars().count() <= 12 || title[at].is_ascii() || is_request;
    let is_news = ["达到", "到达", "找到", "无法", "不能"].iter().any(|verb| title[at].contains(verb));
    let is_introduced = title.first().is_some_and(|first| is_in(first, "this here")) && before.len() <= 3;
    (is_request || is_named_only && (!is_object || is_introduced) && is_short && !is_news)
        .then(|| meaning(&title[at]))?
}

/// The words of a line's last clause, without what stands in round brackets within it.
fn clause(line: &str) -> Vec<String> {
    let mut text = line.to_owned();
    while let Some((before, rest)) = text.split_once(" (")
        && let Some((_, after)) = rest.split_once(')')
        && before.contains(char::is_alphabetic)
    {
        text = format!("{before}{after}");
    }
    let clauses =
        text.rsplit([';', '!', '?', '。', ']', '}']).flat_map(|part| part.rsplit(". ")).flat_map(|it| it.rsplit(", "));
    let mut own = Vec::new();
    // In `goal: list[int] = new int[] {`, the name is some clauses before the board.
    for part in clauses.map(words) {
        own.splice(..0, part);
        if own.iter().any(|word| !is_in(word, FILLERS)) {
            break;
        }
    }
    own
}

fn has_title(line: &str) -> bool {
    let is_markup = line.trim_start().starts_with(['<', '`']) && !line.contains(' ') && role_in(line).is_none();
    // A line that is only `end` closes a block of code.
    line.contains(char::is_alphabetic)
        && !is_markup
        && line.trim() != "end"
        && !words(line).iter().all(|word| is_in(word, "x td tr table"))
}

/// The title at the end of the text before a board.
fn title_above(before: &str) -> Vec<String> {
    let near = &before[before.ceil_char_boundary(before.len().saturating_sub(REACH))..];
    let mut lines = near.rsplit('\n').filter(|line| has_title(line)).map(clause);
    let nearest = lines.next().unwrap_or_default();
    // `Goal state:` may be followed by a prompt such as `Row 1:`, or by the opening of a list.
    let is_prompt = nearest.iter().all(|word| is_in(word, FILLERS) || is_in(word, "row enter first line out"));
    lines.next().filter(|above| is_prompt && label(above).is_some()).unwrap_or(nearest)
}

/// What follows a board on its own line, as in `413726580 solved 8`, is about that board and not the next.
fn without_status(gap: &str, follows_board: bool) -> &str {
    let is_status = |(rest, _): &(&str, &str)| follows_board && rest.trim_end().ends_with(char::is_alphanumeric);
    gap.split_once('\n').filter(is_status).map_or(gap, |(_, below)| below)
}

/// The comment after a board on its last line, if it has one.
fn remark(after: &str) -> &str {
    let rest = after[..after.floor_char_boundary(REACH)].split('\n').next().unwrap_or_default();
    let is_remark = ["#", "//", "<-", " (", "%", "/*"].iter().any(|sign| rest.contains(sign));
    if is_remark && rest.matches(|c: char| c.is_ascii_digit()).count() <= 2 { rest } else { "" }
}

/// The headings of boards that stand side by side, or in the columns of a table.
fn headings(before: &str, count: usize) -> Option<Vec<Vec<String>>> {
    let line = before[before.ceil_char_boundary(before.len().saturating_sub(REACH))..]
        .rsplit('\n')
        .find(|it| has_title(it))?;
    let all = words(line);
    let roles: Vec<Vec<String>> = all
        .iter()
        .filter(|word| meaning(word).is_some() || is_in(word, "from to"))
        .map(|word| vec![word.clone()])
        .collect();
    let parts = line.split("  ").flat_map(|part| part.split(['\t', ':', '|', ',', ';'])).map(words);
    let parts: Vec<Vec<String>> =
        parts.filter(|part| !part.is_empty() && !is_in(&part.concat(), "id no n index name length moves")).collect();
    // The columns of a table may be `s1` to `s9` and then `goal1` to `goal9`, or `board` and `goal` among others.
    let is_goal = |part: &Vec<String>| label(part).is_some_and(|label| label.0 == Role::Goal);
    let by_goal = parts.iter().position(is_goal).filter(|_| count == 2 && parts.len() > 2).map(|at| {
        let is_first =
            at == 0 || parts[at..].iter().any(|part| label(part).is_some_and(|label| label.0 == Role::Start));
        if is_first { vec![parts[at].clone(), Vec::new()] } else { vec![Vec::new(), parts[at].clone()] }
    });
    [Some(parts), Some(roles), by_goal].into_iter().flatten().find(|headings| headings.len() == count)
}

/// Gives each board its title, and the role that the title names.
pub(super) fn assign_roles(text: &str, found: &mut [Found]) {
    let mut found: Vec<&mut Found> = found.iter_mut().filter(|found| found.standing > Standing::Stray).collect();
    let (mut end, mut columns, mut gaps) = (0, None, Vec::new());
    for band in found.chunk_by_mut(|left, right| {
        left.lines == right.lines
            && !text[left.span.end.min(right.span.start)..right.span.start].contains(char::is_alphabetic)
    }) {
        let before = end.min(band[0].span.start)..band[0].span.start;
        end = band.iter().map(|found| found.span.end).max().unwrap_or(end);
        gaps.extend(band.iter().map(|_| before.clone()));
        let has_words = text[before.clone()].contains(char::is_alphabetic);
        if let [only] = band {
            let remark = remark(&text[end..]);
            end += remark.len();
            only.title = if has_words {
                title_above(without_status(&text[before.clone()], before.start > 0))
            } else {
                Vec::new()
            };
            if label(&only.title).is_none()
                && let Some(role) = role_in(remark)
            {
                only.title = vec![if role == Role::Goal { "goal" } else { "start" }.to_owned()];
            }
        } else {
            let is_label = |titles: &Vec<Vec<String>>| titles.iter().all(|title| label(title).is_some());
            let below =
                || headings(line_below(&text[end..]), band.len()).filter(|own| is_label(own) && before.start == 0);
            columns = if has_words { headings(&text[before.clone()], band.len()) } else { columns.or_else(below) };
            let own = columns.as_ref().filter(|columns| columns.len() == band.len()).into_iter().flatten();
            band.iter_mut().zip(own).for_each(|(found, heading)| found.title = heading.clone());
        }
    }
    move_titles_up(&mut found, &text[end.min(text.len())..]);
    let mut has_seen_moves = false;
    for at in 0..found.len() {
        let follows_moves =
            at > 0 && has_moves(&text[gaps[at].clone()]) || at > 1 && is_in_path(found[at - 2], found[at - 1]);
        has_seen_moves |= follows_moves || at == 0 && has_moves(&text[gaps[at].clone()]);
        let is_assigned = text[gaps[at].clone()]
            .rsplit('\n')
            .take(2)
            .any(|line| line.contains("= ") && !line.contains("==") || line.contains("goal\":"));
        found[at].follows_moves = follows_moves;
        found[at].role = match label(&found[at].title) {
            Some((Role::Goal, is_end)) if !is_assigned && (follows_moves || is_end && has_seen_moves) => {
                Some(Role::Outcome)
            }
            label => label.map(|label| label.0),
        };
    }
    pair_by_arrows(&mut found, text);
}

/// An arrow leads from a start to its goal, if there are only those two boards or each line has such a pair. Pairs that
/// follow on from one another are the steps of a path.
fn pair_by_arrows(found: &mut [&mut Found], text: &str) {
    let is_list = found.len() > 2;
    let is_pair = |pair: &[&mut Found]| {
        let [first, second] = pair else { return false };
        let between = |start: usize, end: usize| text.get(start..end).unwrap_or_default();
        let has_arrow = ARROWS.iter().any(|arrow| between(first.span.start, second.span.end).contains(arrow));
        let is_apart = is_list && first.lines != second.lines || has_moves(between(first.span.end, second.span.start));
        has_arrow && !is_apart && first.role != Some(Role::Goal) && second.role.is_none()
    };
    let is_path = is_list && (found[1].valid() == found[2].valid() || found[1].lines == found[2].lines);
    if !is_path && found.chunks(2).all(is_pair) {
        let roles = [Role::Start, Role::Goal].into_iter().cycle();
        found.iter_mut().zip(roles).for_each(|(found, role)| found.role = Some(role));
    }
}

/// The first line with words that is just under a board. `after` is the text after that board.
fn line_below(after: &str) -> &str {
    after[..after.floor_char_boundary(REACH)].lines().skip(1).take(3).find(|line| has_title(line)).unwrap_or_default()
}

/// If the first of two boards has no label and the last has one under it, each label is under its board. The same words
/// under every board are no labels at all.
fn move_titles_up(found: &mut [&mut Found], after: &str) {
    let is_code = |line: &&str| line.contains('=') || line.trim_start().trim_start_matches('(').contains('(');
    let below = Some(line_below(after)).filter(|line| !is_code(line)).map(clause).unwrap_or_default();
    if let [first, rest @ ..] = found
        && first.title != below
        && rest.iter().all(|own| own.title == below)
    {
        rest.iter_mut().for_each(|own| own.title.clear());
    }
    if let [first, second] = found
        && label(&first.title).is_none()
        && label(&second.title).zip(label(&below)).is_some_and(|(one, other)| one.0 != other.0)
    {
        first.title = std::mem::replace(&mut second.title, below);
    }
}

/// Whether a board is the next on a path, or shows the board before once more.
fn is_in_path(before: &Found, own: &Found) -> bool {
    let differences = |(one, other): (&crate::puzzle::Board, &crate::puzzle::Board)| {
        one.cells().iter().zip(other.cells()).filter(|(one, other)| *one != other).count()
    };
    own.role.is_none() && before.valid().zip(own.valid()).is_some_and(|pair| differences(pair) <= 2)
}

/// Whether some text between boards gives moves. A line that has each direction once only lists the keys.
fn has_moves(text: &str) -> bool {
    let is_direction = |word: &&String| {
        is_in(word, "up down left right")
            || word.len() > 1 && word.chars().all(|c| "udlr".contains(c)) && *word != "url"
            || is_in(word, "u d l r")
    };
    let gives_moves = |line: &str| {
        let all = words(line);
        let mut directions: Vec<&String> = all.iter().filter(is_direction).collect();
        let count = directions.len();
        directions.sort();
        directions.dedup();
        let (name, value) = line.split_once([':', '：']).unwrap_or_default();
        let is_labelled = has_word(name, &["moves", "path", "solution", "actions", "steps"]) && value.trim().len() > 2;
        is_labelled
            || count > 0 && !(count == 4 && directions.len() == 4) && 3 * count >= all.len()
            || line.contains(['←', '↑'])
    };
    text.len() > 2 && text.lines().any(gives_moves)
}

/// Whether a board is a prompt's example of how to type one, as in `Enter the board (e.g. 012345678):`.
pub fn is_example(text: &str, found: &Found) -> bool {
    let before = &text[text.ceil_char_boundary(found.span.start.saturating_sub(60))..found.span.start];
    let line = before.rsplit(['\n', ')']).next().unwrap_or_default().to_lowercase();
    let is_aside = line.split_once('(').is_some_and(|(_, aside)| has_word(aside, &["eg", "ex", "example", "like"]));
    is_aside || line.contains("e.g") || line.contains("for example")
}

/// The place of a board in this role that is named but is not written out, as in `goal = list(range(9))`.
pub fn unread(role: Role, text: &str, lines: &[usize]) -> Option<Range<usize>> {
    let (mut offset, mut wanted) = (0, lines.iter().peekable());
    for (number, line) in text.split_inclusive('\n').enumerate() {
        offset += line.len();
        let Some((name, value)) = wanted.next_if_eq(&&number).and_then(|_| line.split_once([':', '=', '：'])) else {
            continue;
        };
        let is_named = label(&clause(name)) == Some((role, false)) && words(name) != ["to"];
        let next_line = || text[offset..].lines().find(|line| !line.trim().is_empty()).unwrap_or_default();
        let value = if value.trim().is_empty() { next_line() } else { value };
        let is_computed =
            has_word(value, &["range", "arange", "iota", "sorted", "spiral", "snail", "shuffle", "scramble", "random"])
                || Goal::NAMED.iter().any(|goal| value.trim().eq_ignore_ascii_case(goal.name()))
                || value.contains("..")
                || value.contains('…');
        if is_named
            && !value.starts_with('=')
            && (is_computed || value.split(|c: char| !c.is_ascii_digit()).filter(|it| !it.is_empty()).count() >= 3)
        {
            return Some(offset - line.len()..offset - 1);
        }
    }
    None
}
