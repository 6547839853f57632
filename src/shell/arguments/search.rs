//! The words that say how to search: the algorithm, its limits, and its heuristic, which may be the user's own.

use super::Args;
use super::options::{ANY, DEPTH, HEURISTIC, MEMORY, NODES, ORDER, PARTITION, TIME, WEIGHT, place, python};
use crate::error::{ErrorKind, Result};
use crate::puzzle::{Move, Puzzle, Shape, moves_of};
use crate::shell::session::Context;
use crate::solver::{Algorithm, Heuristic, Options, OwnHeuristic};
use crate::syntax::{Word, keyword, quantity};
use crate::testing::audit;
use crate::testing::run::python::PythonFunction;

#[derive(Clone)]
pub enum Guide {
    BuiltIn(Heuristic),
    Own(OwnHeuristic),
}

impl Guide {
    /// `puzzle` is the one that it is for, if that is known yet.
    pub fn named(context: &Context, args: &Args, word: &str, puzzle: Option<&Puzzle>) -> Result<Self> {
        if let Some(hosted) = context.session.heuristics.get(word) {
            return Ok(Self::Own(hosted.clone()));
        }
        if let Some(function) = python_function(context, args, word)? {
            return audit::serve(word, function, place(args), &context.watch).map(Self::Own);
        }
        if word.ends_with(".py") || word.ends_with(".ipynb") {
            let error = ErrorKind::Syntax.error("a heuristic of your own needs the name of its function");
            return Err(error.with_hint(format!("as in `{word}:manhattan`")));
        }
        let heuristic = heuristic(word)?;
        puzzle.map_or(Ok(()), |puzzle| heuristic.require(puzzle)).map(|()| Self::BuiltIn(heuristic))
    }

    pub fn name(&self) -> &str {
        match self {
            Self::BuiltIn(heuristic) => heuristic.name(),
            Self::Own(own) => &own.name,
        }
    }
}

pub fn guided(options: Options, guide: Option<Guide>) -> Options {
    match guide {
        Some(Guide::BuiltIn(heuristic)) => options.heuristic(heuristic),
        Some(Guide::Own(own)) => Options { own_heuristic: Some(own), ..options },
        None => options,
    }
}

pub fn names_function(word: &str) -> bool {
    word.contains(".py:") || word.contains(".ipynb:")
}

/// `None` unless the word has the form `FILE.py:FUNCTION`.
pub fn python_function(context: &Context, args: &Args, word: &str) -> Result<Option<PythonFunction>> {
    if !names_function(word) {
        return Ok(None);
    }
    context.files().require_machine("calling a function in a file starts Python")?;
    PythonFunction::parse(word, &context.script.folder, &python(context, args)).transpose()
}

pub fn algorithm(word: &str) -> Result<Algorithm> {
    keyword::choose(word, "algorithm", Algorithm::ALL, |algorithm| algorithm.name())
}

pub fn heuristic(word: &str) -> Result<Heuristic> {
    keyword::choose(word, "heuristic", Heuristic::ALL, |heuristic| heuristic.name())
}

/// The two parts of `ALGORITHM` or `ALGORITHM:HEURISTIC`.
pub fn method(word: &str) -> Result<(Algorithm, Option<&str>)> {
    let (name, guide) = word.split_once(':').map_or((word, None), |(name, guide)| (name, Some(guide)));
    let algorithm = algorithm(name)?;
    if guide.is_some() && !algorithm.takes_heuristic() {
        return Err(ErrorKind::Syntax.error(format!("{algorithm} uses no heuristic")));
    }
    Ok((algorithm, guide))
}

/// The search that a [`method`] names.
pub fn named(
    context: &Context,
    args: &Args,
    word: &str,
    puzzle: Option<&Puzzle>,
) -> Result<(Algorithm, Option<Guide>)> {
    let (algorithm, guide) = method(word)?;
    Ok((algorithm, guide.map(|guide| Guide::named(context, args, guide, puzzle)).transpose()?))
}

/// Whether a word is meant as a [`method`], even if its heuristic is misspelt.
pub fn is_method(word: &str) -> bool {
    word.split(':').next().is_some_and(|name| algorithm(name).is_ok())
}

/// The heuristics that a puzzle can use, or all of them if it is not known.
pub fn heuristics(puzzle: Option<&Puzzle>) -> impl Iterator<Item = Heuristic> {
    Heuristic::ALL.into_iter().filter(move |heuristic| puzzle.is_none_or(|puzzle| heuristic.is_available(puzzle)))
}

pub fn algorithm_names() -> Vec<String> {
    Algorithm::ALL.map(|algorithm| algorithm.name().to_owned()).to_vec()
}

/// The options of `OF_SEARCH`, with the word that names the [`method`] if there is one. `puzzle` is the one that
/// they are for, if that is known yet.
pub fn options(context: &mut Context, args: &Args, word: Option<&Word>, puzzle: Option<&Puzzle>) -> Result<Options> {
    let named = word.map(|word| word.parse(|name| named(context, args, name, puzzle))).transpose()?;
    let (algorithm, attached) = named.map_or((None, None), |(algorithm, guide)| (Some(algorithm), guide));
    let separate = args.value(&HEURISTIC, |word| Guide::named(context, args, word, puzzle))?;
    if let Some([attached, separate]) = attached.as_ref().zip(separate.as_ref()).map(|(a, b)| [a.name(), b.name()])
        && attached != separate
    {
        context.note(format!("`--heuristic {separate}` has no effect, since `:{attached}` names the heuristic"));
    }
    let partitions: Vec<String> = args.all(&PARTITION).map(|word| word.text.clone()).collect();
    let options = Options {
        // Nobody who draws a partition wants the search to give it up for `fast`.
        algorithm: algorithm.or(partitions.first().map(|_| Algorithm::Ida)),
        partitions,
        weight: args.value(&WEIGHT, weight)?,
        ..limits(context, args, puzzle)?
    };
    if let Some(algorithm) = algorithm {
        for (option, is_used) in [(HEURISTIC, algorithm.takes_heuristic()), (WEIGHT, algorithm.takes_weight())] {
            if args.has(&option) && !is_used {
                context.note(format!("`{}` has no effect on {algorithm}", option.name));
            }
        }
    }
    Ok(guided(options, attached.or(separate)))
}

/// The options that suit every algorithm.
pub fn limits(context: &Context, args: &Args, puzzle: Option<&Puzzle>) -> Result<Options> {
    Ok(Options {
        time: args.value(&TIME, quantity::duration)?,
        nodes: args.value(&NODES, quantity::count)?,
        memory: args.value(&MEMORY, quantity::bytes)?,
        depth: args.value(&DEPTH, quantity::small_count)?.map(|depth| depth as u32),
        order: args.value(&ORDER, |word| order(context, word, puzzle))?,
        any: args.has(&ANY),
        ..context.options()
    })
}

fn order(context: &Context, word: &str, puzzle: Option<&Puzzle>) -> Result<Vec<Move>> {
    let letters = word.replace(',', "");
    let read = |moves: &[Move]| moves_of(&letters, moves).collect::<Result<Vec<_>, _>>().ok();
    // Until a batch has read a board, the letters themselves tell which puzzle they are for.
    let usual = Shape::BUILT_IN.map(|shape| shape.moves()).into_iter().find(|moves| read(moves).is_some());
    let moves = puzzle.map(|puzzle| puzzle.shape().moves()).or(usual).unwrap_or(Shape::DEFAULT.moves());
    let order = read(moves).unwrap_or_default();
    Options::check_order(&order, moves)?;
    Ok(order.into_iter().map(|step| context.settings().translate(step)).collect())
}

pub fn weight(word: &str) -> Result<f64> {
    quantity::number(word).and_then(Options::checked_weight)
}
