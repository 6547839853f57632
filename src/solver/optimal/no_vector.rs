//! Stands in for `vector` on processors that it is not written for.

use std::convert::Infallible;
use std::marker::PhantomData;

use super::automaton::Automaton;
use super::kernel::Origin;
use crate::solver::pdb::Catalogue;
use crate::solver::{Meter, Stop};

pub(super) struct VectorDive<'a>(Infallible, PhantomData<&'a ()>);

impl<'a> VectorDive<'a> {
    pub fn new(_: &'a Catalogue, _: &'a Automaton) -> Option<Self> {
        None
    }

    pub fn dive(&self, _: &Origin, _: &mut Meter) -> Result<Option<u64>, Stop> {
        match self.0 {}
    }
}
