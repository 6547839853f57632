//! `tables`.

use serde::Serialize;

use super::{Command, as_first_word};
use crate::error::{Error, ErrorKind, Result};
use crate::host::store::{Fault, Store};
use crate::phrase::{self, counted, listed};
use crate::render::{Style, StyledText, Table};
use crate::shell::arguments::options::{GOAL, MEMORY, METRIC};
use crate::shell::arguments::{Args, Takes, solved};
use crate::shell::reports::{Answer, Report, answer};
use crate::shell::session::Context;
use crate::solver::{Budget, Options};
use crate::syntax::{keyword, quantity};

type Action = fn(&mut Context, &Args) -> Result<TableList>;

const ACTIONS: [(&str, Action); 4] = [("list", list), ("build", build), ("verify", verify), ("clear", clear)];

#[derive(Serialize)]
pub struct TableList {
    folder: Option<String>,
    tables: Vec<Listed>,
    bytes: u64,
    /// The most bytes that the cache may hold.
    cache_limit: u64,
    #[serde(skip)]
    conclusion: String,
}

#[derive(Serialize)]
struct Listed {
    name: String,
    bytes: u64,
}

impl TableList {
    /// Lists the stored tables that are `wanted`. `conclusion` makes the last line from their count and from a phrase
    /// that gives their count, size and folder.
    fn new(store: &Store, wanted: impl Fn(&String) -> bool, conclusion: impl FnOnce(usize, String) -> String) -> Self {
        let tables: Vec<Listed> = store
            .list()
            .into_iter()
            .filter(|table| wanted(&table.name))
            .map(|table| Listed { name: table.name, bytes: table.bytes })
            .collect();
        let (bytes, folder) =
            (tables.iter().map(|table| table.bytes).sum(), store.folder().map(|folder| folder.display().to_string()));
        let outline = format!(
            "{} ({}) in {}",
            counted(tables.len(), "table"),
            phrase::bytes(bytes),
            folder.as_deref().unwrap_or("no cache folder")
        );
        Self { conclusion: conclusion(tables.len(), outline), folder, tables, bytes, cache_limit: store.limit() }
    }
}

impl Report for TableList {
    fn text(&self, page: &mut StyledText) {
        let mut table = Table::new("<>");
        self.tables.iter().for_each(|listed| {
            table.row([(Style::Plain, listed.name.clone()), (Style::Plain, phrase::bytes(listed.bytes))])
        });
        table.write(page);
        page.say(&self.conclusion);
    }
}

pub const COMMAND: Command = Command {
    name: "tables",
    usage: "[list|build WxH|verify|clear]",
    summary: "look after the cache of pattern databases",
    about: "tilesh builds a larger table only when a search is long enough to need it, and keeps it in the cache folder, so none of this is \
            needed. `build` makes the strongest that fit `--memory` ahead of time. `verify` fails if one is \
            damaged; such a table is never used, and is built again. `clear` removes them all.",
    example: &["tables build 4x4 --memory 20M", "tables verify", "tables clear"],
    options: &[&[GOAL, MEMORY, METRIC]],
    takes: Takes::Words(2),
    keywords: |_, before| as_first_word(before, ACTIONS.map(|(name, _)| name)),
    run: tables,
    ..Command::PLAIN
};

fn tables(context: &mut Context, args: &Args) -> Result<Answer> {
    context.files().require_machine("`tables` keeps tables on a disk")?;
    let named =
        args.words.first().map(|word| word.parse(|name| keyword::choose(name, "action", ACTIONS, |(name, _)| name)));
    let (name, action) = named.transpose()?.unwrap_or(ACTIONS[0]);
    args.no_more_than(if name == "build" { 2 } else { 1 })?;
    answer(action(context, args)?)
}

fn list(context: &mut Context, _: &Args) -> Result<TableList> {
    let solver = context.solver();
    let limit = phrase::bytes(solver.store().limit());
    Ok(TableList::new(
        solver.store(),
        |_| true,
        |count, outline| match count {
            0 => format!("{outline}. They are built when a search needs them, or now by `tables build 4x4`."),
            _ => format!("{outline}. The limit is {limit}; `--cache-limit` changes it."),
        },
    ))
}

fn build(context: &mut Context, args: &Args) -> Result<TableList> {
    let shape = args.word(1, "a size to build for, such as `4x4`")?.parse(quantity::shape)?;
    let solved = solved::of_shape(context, args, shape)?;
    let (solver, options) =
        (context.solver(), Options { memory: args.value(&MEMORY, quantity::bytes)?, ..context.options() });
    let budget = Budget::new(&options);
    let prepared = solver.prepare_tables(&solved, &budget)?;
    context.watch.check()?;
    if let Some(needed) = prepared.stronger {
        context.note(format!("stronger tables would take `--memory {}M` to build", needed.div_ceil(1 << 20)));
    }
    let conclusion = |stored, outline| match prepared.tables.len() {
        0 if prepared.stronger.is_some() => "No table that is worth storing fits that memory.".to_owned(),
        0 => format!("There is nothing to store for {shape}: its tables are built in a moment, or it has none."),
        built if stored < built => format!(
            "Some tables last only for this session: the cache cannot be written, or they do not fit its limit of {}. \
             `--cache-dir` names another folder, and `--cache-limit` raises the limit.",
            phrase::bytes(solver.store().limit())
        ),
        _ => format!("Ready after {}: {outline}.", phrase::duration(budget.elapsed())),
    };
    Ok(TableList::new(solver.store(), |name| prepared.tables.contains(name), conclusion))
}

fn verify(context: &mut Context, _: &Args) -> Result<TableList> {
    let (solver, mut damaged) = (context.solver(), Vec::new());
    for table in solver.store().list() {
        context.watch.report(|| format!("verifying {}", table.name));
        let fault = match solver.store().load(&table.name, &context.watch) {
            Ok(_) => continue,
            Err(Fault::Stopped(stop)) => return Err(stop.into()),
            Err(Fault::Unreadable) => "unreadable",
            Err(Fault::BadHeader) => "bad header",
            Err(Fault::WrongLength) => "wrong length",
            Err(Fault::WrongChecksum) => "wrong checksum",
        };
        damaged.push(format!("{} ({fault})", table.name));
    }
    if !damaged.is_empty() {
        let error =
            ErrorKind::File.error(format!("{} damaged: {}", counted(damaged.len(), "table"), listed(damaged, "and")));
        return Err(error.with_hint(
            "a damaged table is never used: `tables build` or the next search that needs it builds it again",
        ));
    }
    Ok(TableList::new(solver.store(), |_| true, |_, outline| format!("All is well: {outline}.")))
}

fn clear(context: &mut Context, _: &Args) -> Result<TableList> {
    let solver = context.solver();
    // Windows cannot delete a file that is mapped.
    solver.forget_tables();
    let freed = solver.store().clear().map_err(|cause| Error::io("remove a table", &cause))?;
    Ok(TableList::new(solver.store(), |_| true, |_, _| format!("Removed {} of tables.", phrase::bytes(freed))))
}
