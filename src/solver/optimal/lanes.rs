//! Sixteen numbers at once, on AVX-512, behind a safe interface: a [`Lanes`] can be made only from an [`Avx512`], and
//! that only on a processor that has the instructions.
//!
//! There is no gather. Where microcode guards against Downfall, sixteen plain loads are faster.

use std::arch::x86_64::*;
use std::ops::{Add, BitAnd, BitOr, BitXor, Shl, Shr, Sub};

pub(super) const LANES: usize = 16;

/// One bit for each lane.
pub(super) type Mask = u16;

/// Evaluates intrinsics that touch no memory.
macro_rules! simd {
    ($intrinsics:expr) => {
        // SAFETY: it is used only where an `Avx512` or a `Lanes` is in hand, which proves that the processor has them.
        unsafe { $intrinsics }
    };
}

/// Proof that the processor has the instructions.
#[derive(Clone, Copy)]
pub(super) struct Avx512(());

impl Avx512 {
    pub fn detect() -> Option<Self> {
        let has_all = is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512vpopcntdq")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt");
        has_all.then_some(Self(()))
    }

    /// Runs `work` compiled for them. What is not inlined into it is correct, but slow.
    #[inline(always)]
    pub fn run<T>(self, work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx512f,avx512vpopcntdq,bmi2,popcnt")]
        fn enabled<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        simd!(enabled(work))
    }

    #[inline(always)]
    pub fn splat(self, number: u32) -> Lanes {
        Lanes(simd!(_mm512_set1_epi32(number as i32)))
    }

    /// The first sixteen of `numbers`.
    #[inline(always)]
    pub fn load(self, numbers: &[u32]) -> Lanes {
        Lanes(bytemuck::pod_read_unaligned(bytemuck::cast_slice(&numbers[..LANES])))
    }
}

/// An array that starts on a cache line, so that sixteen of its numbers can be one access instead of two.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Numbers<const N: usize>(pub [u32; N]);

impl<const N: usize> Numbers<N> {
    pub fn from_fn(number: impl FnMut(usize) -> u32) -> Self {
        Self(std::array::from_fn(number))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Lanes(__m512i);

macro_rules! operators {
    ($($name:ident $method:ident $intrinsic:ident),*) => {$(
        impl $name for Lanes {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(simd!($intrinsic(self.0, other.0)))
            }
        }

        impl $name<u32> for Lanes {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: u32) -> Self {
                self.$method(Avx512(()).splat(other))
            }
        }
    )*};
}

// Arithmetic wraps.
operators!(
    Add add _mm512_add_epi32, Sub sub _mm512_sub_epi32,
    BitAnd bitand _mm512_and_si512, BitOr bitor _mm512_or_si512, BitXor bitxor _mm512_xor_si512,
    Shl shl _mm512_sllv_epi32, Shr shr _mm512_srlv_epi32
);

impl Lanes {
    /// Into the first sixteen of `numbers`.
    #[inline(always)]
    pub fn store(self, numbers: &mut [u32]) {
        numbers[..LANES].copy_from_slice(&bytemuck::cast::<_, [u32; LANES]>(self.0));
    }

    #[inline(always)]
    pub fn count_ones(self) -> Self {
        Self(simd!(_mm512_popcnt_epi32(self.0)))
    }

    /// Two to the power of each lane.
    #[inline(always)]
    pub fn bit(self) -> Self {
        Avx512(()).splat(1) << self
    }

    /// The lanes that share a bit with `other`.
    #[inline(always)]
    pub fn meets(self, other: Self) -> Mask {
        simd!(_mm512_test_epi32_mask(self.0, other.0))
    }

    #[inline(always)]
    pub fn equals(self, number: u32) -> Mask {
        simd!(_mm512_cmpeq_epi32_mask(self.0, Avx512(()).splat(number).0))
    }

    #[inline(always)]
    pub fn at_most(self, other: Self) -> Mask {
        simd!(_mm512_cmple_epu32_mask(self.0, other.0))
    }

    /// With the lanes of `mask` taken from `other`.
    #[inline(always)]
    pub fn replaced(self, mask: Mask, other: Self) -> Self {
        Self(simd!(_mm512_mask_blend_epi32(mask, self.0, other.0)))
    }

    /// The lanes of `mask`, moved down to the front.
    #[inline(always)]
    pub fn compressed(self, mask: Mask) -> Self {
        Self(simd!(_mm512_maskz_compress_epi32(mask, self.0)))
    }

    /// Looks each lane up, modulo 32, in a table that is held in registers.
    #[inline(always)]
    pub fn pick(self, table: &Numbers<32>) -> Self {
        let [low, high] = bytemuck::cast(table.0);
        Self(simd!(_mm512_permutex2var_epi32(low, self.0, high)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::Random;

    #[test]
    fn lanes_do_what_plain_arithmetic_does() {
        let (Some(cpu), mut random) = (Avx512::detect(), Random::new(1)) else { return };
        for _ in 0..100 {
            let (table, mask) =
                (Numbers::<32>::from_fn(|_| random.bits() as u32 >> random.below(32)), random.bits() as Mask);
            let ((a, b), mut found) = (table.0.split_at(LANES), [0; LANES]);
            let (x, y) = (cpu.load(a), cpu.load(b));
            ((x + y).count_ones() << (y & 15) ^ x.pick(&table)).replaced(x.at_most(y), x - y).store(&mut found);
            let plain = |at: usize| match a[at] <= b[at] {
                true => a[at].wrapping_sub(b[at]),
                false => a[at].wrapping_add(b[at]).count_ones() << (b[at] & 15) ^ table.0[a[at] as usize % 32],
            };
            assert_eq!(found, std::array::from_fn(plain));
            x.compressed(mask).store(&mut found);
            assert!(
                found.starts_with(&(0..LANES).filter(|at| mask >> at & 1 == 1).map(|at| a[at]).collect::<Vec<_>>())
            );
        }
    }
}
