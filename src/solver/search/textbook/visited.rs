//! The boards that a search has met, stored compactly and within its memory limit.

use std::collections::TryReserveError;
use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use crate::puzzle::{Move, Run};
use crate::solver::limits::Budget;
use crate::solver::space::Space;
use crate::stop::Stop;

/// A board's number. Boards are numbered in the order in which they are found, and the start is 0.
pub(super) type Id = u32;

/// The number of hash tables that the boards are spread over. A single table would take seconds each time it doubled,
/// and could not respond to Ctrl-C meanwhile. Small tables grow quickly.
const SHARDS: usize = 256;

/// Freeing more bytes than this causes a noticeable delay, so after an interrupt another thread does it.
const SLOW_TO_FREE: u64 = 64 << 20;

/// How a board was reached, and what the search wants to remember about it.
#[derive(Clone, Copy)]
pub(super) struct Link<T> {
    pub parent: Id,
    pub run: Run,
    pub data: T,
}

pub(super) struct Visited<'a, S, T: Send + 'static> {
    space: &'a S,
    budget: &'a Budget<'a>,
    shards: Vec<HashTable<Id>>,
    keys: Vec<u64>,
    links: Vec<Link<T>>,
    /// The packed form of the board that is being added.
    key: Vec<u64>,
    bytes: u64,
}

impl<'a, S: Space, T: Copy + Send> Visited<'a, S, T> {
    pub fn new(space: &'a S, budget: &'a Budget<'a>, start: &S::Board, data: T) -> Result<Self, Stop> {
        let shards = vec![HashTable::new(); SHARDS];
        let mut visited =
            Self { space, budget, shards, keys: Vec::new(), links: Vec::new(), key: Vec::new(), bytes: 0 };
        visited.add_root(start, data)?;
        Ok(visited)
    }

    /// Adds a board that paths begin at. It is its own parent.
    pub fn add_root(&mut self, board: &S::Board, data: T) -> Result<(), Stop> {
        self.add(board, Link { parent: self.len() as Id, run: Run::single(self.space.moves()[0]), data }).map(drop)
    }

    /// The board's number, and whether it is new. Only a new board is given `link`.
    pub fn add(&mut self, board: &S::Board, link: Link<T>) -> Result<(Id, bool), Stop> {
        self.key.clear();
        self.space.pack(board, &mut self.key);
        let hash = FxBuildHasher.hash_one(&self.key[..]);
        // Choose the shard by the hash's middle bits, since each hash table uses the lowest and the highest.
        let shard = (hash >> 40) as usize % SHARDS;
        // Most keys are one word long, and `==` on slices would call `memcmp` for each.
        let is_same = |&id: &Id| self.key_of(id).iter().zip(&self.key).all(|(stored, word)| stored == word);
        if let Some(&id) = self.shards[shard].find(hash, is_same) {
            return Ok((id, false));
        }
        let id = Id::try_from(self.links.len()).map_err(|_| Stop::MEMORY)?;
        self.make_room(shard)?;
        self.keys.extend(&self.key);
        self.links.push(link);
        self.shards[shard].insert_unique(hash, id, hasher(&self.keys, self.key.len()));
        Ok((id, true))
    }

    pub fn len(&self) -> usize {
        self.links.len()
    }

    pub fn link(&mut self, id: Id) -> &mut Link<T> {
        &mut self.links[id as usize]
    }

    /// The move that made a board, unless it is a root.
    pub fn last_move(&self, id: Id) -> Option<Run> {
        let Link { parent, run, .. } = self.links[id as usize];
        (parent != id).then_some(run)
    }

    pub fn load(&self, id: Id, board: &mut S::Board) {
        self.space.unpack(self.key_of(id), board);
    }

    /// The moves from its root to a board.
    pub fn path(&self, mut id: Id) -> Vec<Move> {
        let mut path = Vec::new();
        while let Some(run) = self.last_move(id) {
            path.extend(run.moves());
            id = self.links[id as usize].parent;
        }
        path.reverse();
        path
    }

    /// Grows the caller's frontier, which is full with `capacity` items of type `I`. The new memory counts against the
    /// same limit as the visited boards.
    pub fn grow<I>(
        &mut self,
        capacity: usize,
        reserve: impl FnOnce(usize) -> Result<(), TryReserveError>,
    ) -> Result<(), Stop> {
        let more = growth(capacity);
        self.claim(more * size_of::<I>())?;
        reserve(more).map_err(|_| Stop::MEMORY)
    }

    fn make_room(&mut self, shard: usize) -> Result<(), Stop> {
        let words = self.key.len();
        if self.links.len() == self.links.capacity() {
            let more = growth(self.links.len());
            self.claim(more * (size_of::<Link<T>>() + words * size_of::<u64>()))?;
            self.links
                .try_reserve_exact(more)
                .and(self.keys.try_reserve_exact(more * words))
                .map_err(|_| Stop::MEMORY)?;
        }
        if self.shards[shard].len() == self.shards[shard].capacity() {
            // The table doubles when it grows, so it needs its current size again.
            self.claim(self.shards[shard].allocation_size())?;
            self.shards[shard].try_reserve(1, hasher(&self.keys, words)).map_err(|_| Stop::MEMORY)?;
        }
        Ok(())
    }

    fn claim(&mut self, bytes: usize) -> Result<(), Stop> {
        let total = self.bytes + bytes as u64;
        if !self.budget.fits(total * (self.budget.options.concurrent_searches + 1)) {
            return Err(Stop::MEMORY);
        }
        self.bytes = total;
        self.budget.hold(bytes as u64);
        Ok(())
    }

    fn key_of(&self, id: Id) -> &[u64] {
        &self.keys[id as usize * self.key.len()..][..self.key.len()]
    }
}

impl<S, T: Send> Drop for Visited<'_, S, T> {
    fn drop(&mut self) {
        // After an interrupt, free the memory in the background so that the user need not wait. Otherwise free it here,
        // so that it is available to the next search.
        if self.bytes > SLOW_TO_FREE && self.budget.options.watch.check().is_err() {
            let Self { shards, keys, links, .. } = self;
            crate::host::drop_in_background((std::mem::take(shards), std::mem::take(keys), std::mem::take(links)));
        }
    }
}

/// How many items to add to a full vector. Growing by an eighth, not doubling, lets a search use nearly all of its
/// memory limit.
fn growth(capacity: usize) -> usize {
    (capacity / 8).max(16)
}

fn hasher(keys: &[u64], words: usize) -> impl Fn(&Id) -> u64 {
    move |&id| FxBuildHasher.hash_one(&keys[id as usize * words..][..words])
}
