//! *Samples*: input files that come with a program. One shows the very form that the program reads, so a copy of it gets
//! each test board, and the program is told its name.

use std::path::Path;

use super::literal::Literal;
use super::source::Source;
use crate::host::workspace::Workspace;
use crate::puzzle::Size;
use crate::read::boards::Role;

const EXTENSIONS: [&str; 5] = ["txt", "in", "inp", "dat", "csv"];
/// A longer file holds many boards, or an answer.
const LONGEST: usize = 400;
const MOST_READ: usize = 40;
/// The sizes that nearly every program takes, and on which a hunt learns most.
const CELLS: [usize; 2] = [9, 16];

#[derive(Clone)]
pub struct Sample {
    /// What the program is told.
    pub name: String,
    pub start: Literal,
    /// A second board in the file.
    pub goal: Option<Literal>,
}

impl Sample {
    /// The smallest sample of a program, under each name that it may want: alone, with its folder, and without its extension.
    pub fn all_of(source: &Source, workspace: &Workspace, size: Option<Size>) -> Vec<Self> {
        let names = source.files_nearby(workspace).into_iter().filter(|name| may_be_input(name)).take(MOST_READ);
        let samples = names.filter_map(|name| Self::read(name, workspace, size));
        let Some(best) = samples.min_by_key(|sample| sample.size().cells()) else { return Vec::new() };
        let path = Path::new(&best.name);
        let names = [path.file_name(), Some(path.as_os_str()), path.file_stem()].into_iter().flatten();
        let mut names: Vec<String> = names.map(|name| name.to_string_lossy().into_owned()).collect();
        names.dedup();
        names.into_iter().map(|name| Self { name, ..best.clone() }).collect()
    }

    fn read(name: String, workspace: &Workspace, size: Option<Size>) -> Option<Self> {
        let text = workspace.read(&name).filter(|text| text.len() <= LONGEST)?;
        let mut boards = Some(Literal::all_in(&name, &text, size)).filter(|boards| boards.len() <= 2)?;
        boards.sort_by_key(|own| own.role == Some(Role::Goal));
        let mut boards = boards.into_iter();
        let start = boards.next().filter(|it| size.is_some() || CELLS.contains(&it.board.size().cells()))?;
        Some(Self { name, start, goal: boards.next() })
    }

    pub fn size(&self) -> Size {
        self.start.board.size()
    }
}

pub fn may_be_input(name: &str) -> bool {
    let (path, lower) = (Path::new(name), name.to_lowercase());
    path.extension().is_some_and(|own| EXTENSIONS.iter().any(|known| own.eq_ignore_ascii_case(known)))
        && !["out", "goal", "result", "solution"].iter().any(|word| lower.contains(word))
}
