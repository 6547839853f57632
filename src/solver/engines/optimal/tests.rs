//! Compares every way to reach a proof with the plainest: whole passes, forwards, on one thread.

use std::sync::Arc;

use super::Tuned;
use super::deepening::Deepening;
use crate::host::ThreadPool;
use crate::puzzle::sliding::{self, SlidingBoard};
use crate::puzzle::{Goal, Move, Random, Size};
use crate::solver::engines::fast;
use crate::solver::limits::{Budget, Heuristic, Options};
use crate::solver::proof::{Direction, Journal, Proof, Shard};
use crate::solver::search::{Pass, Prober, Sampling};
use crate::solver::tables::Resources;

/// A board with a random goal, and its dictionary-first shortest solution.
struct Case<'a> {
    /// With one, two and three threads.
    resources: &'a [Resources; 3],
    board: SlidingBoard,
    goal: SlidingBoard,
    first: Vec<Move>,
}

impl<'a> Case<'a> {
    /// The board is a random walk from the goal, so that `steps` sets how hard it is.
    fn new(resources: &'a [Resources; 3], size: Size, steps: usize, random: &mut Random) -> Self {
        let goal = sliding::scramble(&Goal::Ordered.board(size).unwrap(), random);
        let mut board = goal.clone();
        while board == goal {
            (0..steps).for_each(|_| _ = board.slide(Move::SLIDES[random.below(4)]));
        }
        let mut case = Self { resources, board, goal, first: Vec::new() };
        case.first = case.with_prober(Direction::Forward, |prober, budget| {
            let mut bounds = (prober.estimate()..).step_by(2);
            bounds.find_map(|bound| prober.probe(&[], bound, &mut budget.meter(size.cells())).unwrap()).unwrap()
        });
        case
    }

    fn with_prober<T>(&self, direction: Direction, work: impl FnOnce(&dyn Prober, &Budget) -> T) -> T {
        let (options, resources) = (Options::new(), &self.resources[0]);
        let budget = &Budget::new(&options);
        let tuned = Tuned { resources, budget };
        let end = tuned.end([&self.board, &self.goal], direction).unwrap();
        let catalogue = end.family.open(0, resources, budget).unwrap();
        tuned.with_prober(&end, Some(catalogue), |prober| Ok(work(prober, budget))).unwrap()
    }

    /// Goes on from a proof under a random node limit and thread count, sometimes with no tables at all.
    fn go_on(&self, proof: &mut Proof, any: bool, random: &mut Random) -> Option<Vec<Move>> {
        let journal = Arc::new(Journal::new(&self.board, &self.goal));
        journal.update(|own| own.clone_from(proof)).unwrap();
        let limit = 1 << (9 + random.below(11));
        let mut options = Options { journal: Some(Arc::clone(&journal)), ..Options::new().any(any).nodes(limit) };
        let threads = 1 + random.below(3);
        let (no_tables, mut resources) = (Resources::new(threads), &self.resources[threads - 1]);
        if random.below(8) == 0 && (proof.shard.is_none() || proof.bound > 0) {
            (options, resources) = (options.memory(1).nodes(limit / 16), &no_tables);
        }
        let budget = &Budget::new(&options);
        let mut deepening = Deepening::new(Tuned { resources, budget }, [&self.board, &self.goal], &journal);
        deepening.long_pass = 1 << (9 + random.below(11));
        let found = deepening.run(&mut Heuristic::Pdb).ok();
        *proof = journal.proof();
        assert!(budget.lower_bound() as usize <= self.first.len(), "{:?} to {:?}", self.board, self.goal);
        found.inspect(|moves| assert!(self.is_solved_by(moves)))
    }

    fn finish(&self, mut proof: Proof, any: bool, random: &mut Random) -> Vec<Move> {
        // A few runs ask for the other kind of answer, which must not spoil the proof.
        for _ in 0..random.below(3) {
            self.go_on(&mut proof, !any, random);
        }
        (0..10_000).find_map(|_| self.go_on(&mut proof, any, random)).expect("each run gets further")
    }

    /// A solution from a narrow beam, which may be too long.
    fn some_solution(&self, random: &mut Random) -> Option<Vec<Move>> {
        let (options, ends, width) = (Options::new(), [&self.board, &self.goal], 100 + random.below(300));
        fast::search_from_both_ends(ends, width, usize::MAX, &ThreadPool::new(1), &Budget::new(&options)).unwrap()
    }

    fn is_solved_by(&self, moves: &[Move]) -> bool {
        let mut board = self.board.clone();
        moves.iter().all(|&step| board.slide(step)) && board == self.goal
    }

    fn check(&self, random: &mut Random) {
        let about = format!("{:?} to {:?}", self.board, self.goal);
        for any in [false, true] {
            let best = self.some_solution(random).filter(|_| random.below(2) == 0);
            let found = self.finish(
                Proof { direction: Direction::BOTH[random.below(2)], best, ..Proof::default() },
                any,
                random,
            );
            assert!(if any { found.len() == self.first.len() } else { found == self.first }, "{about}");
        }
        // Each shard must beat a solution that is too long, and none is told what the others found.
        let (count, last) = (1 + random.below(3) as u64, self.first[self.first.len() - 1]);
        let best = Some([&self.first[..], &[last.inverse(), last]].concat());
        let search = |number| {
            self.finish(
                Proof { shard: Some(Shard { number, count }), best: best.clone(), ..Proof::default() },
                true,
                random,
            )
        };
        assert_eq!((1..=count).map(search).map(|moves| moves.len()).min(), Some(self.first.len()), "{about}");
    }
}

fn check_boards(sizes: &[(Size, usize)], count: usize) {
    let (tables, mut random) = ([1, 2, 3].map(Resources::new), Random::new(1));
    for &(size, most_steps) in sizes.iter().cycle().take(count) {
        Case::new(&tables, size, 1 + random.below(most_steps), &mut random).check(&mut random);
    }
}

#[test]
fn stops_directions_beams_and_shards_never_change_the_answer() {
    check_boards(&[(Size::of(2, 2), 20), (Size::of(3, 3), 100), (Size::of(3, 4), 900), (Size::of(4, 4), 700)], 60);
}

#[test]
#[ignore = "it takes minutes"]
fn stops_directions_beams_and_shards_never_change_the_answer_on_thousands_of_boards() {
    check_boards(&[(Size::of(4, 4), 1200), (Size::of(5, 4), 400)], 2000);
}

#[test]
fn a_sample_is_close_to_the_size_of_a_pass() {
    let (tables, mut random) = ([1, 2, 3].map(Resources::new), Random::new(2));
    for direction in Direction::BOTH.into_iter().cycle().take(10) {
        let case = Case::new(&tables, Size::of(4, 4), 3000, &mut random);
        case.with_prober(direction, |prober, budget| {
            let bound = case.first.len() as u32 - 2;
            for from in [&[][..], &[Move::Right, Move::Down]] {
                let sampled =
                    prober.size(Sampling { bound, from, until: &[], boards: 200, seed: 0, budget }).unwrap().unwrap();
                let before = budget.expanded();
                assert_eq!(Pass { from, ..Pass::new(prober, bound, 16, budget) }.run(0, &ThreadPool::new(1)), Ok(None));
                let counted = (budget.expanded() - before) as f64;
                assert!((sampled - counted).abs() <= 0.25 * counted + 2.0, "{sampled} for {counted}");
            }
        });
    }
}
