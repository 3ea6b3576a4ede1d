//! Legal inputs as a type, for [`Arbitrary`].

use std::fmt;
use std::marker::PhantomData;
use std::ops::Deref;

use arbitrary::{Arbitrary, Unstructured};

use super::Problem;

/// A type that stands for a problem, since [`Arbitrary`] takes no value.
pub trait ProblemType {
    /// The problem.
    fn problem() -> Problem;
}

/// A legal input of the problem `P`, as [`Problem::from_bytes`] makes it. It dereferences to its
/// text, and `Debug` shows that text line by line.
///
/// ```
/// use arbitrary::{Arbitrary, Unstructured};
/// use banrye::{Legal, Problem, ProblemType};
///
/// struct Fire;
///
/// impl ProblemType for Fire {
///     fn problem() -> Problem {
///         Problem::find("fire").unwrap()
///     }
/// }
///
/// let input = Legal::<Fire>::arbitrary(&mut Unstructured::new(b"anything"))?;
/// assert_eq!(Fire::problem().validate(&*input), Ok(()));
/// assert_eq!(&*input.shrink(|_| true), "1 1\nJ\n");
/// # Ok::<(), arbitrary::Error>(())
/// ```
pub struct Legal<P>(String, PhantomData<fn() -> P>);

impl<P: ProblemType> Legal<P> {
    /// See [`Problem::shrink`].
    #[must_use]
    pub fn shrink(&self, mut holds: impl FnMut(&str) -> bool) -> Self {
        let smallest = super::inputs::smallest(P::problem().definition, None, &self.0, &mut holds);
        Self(smallest, PhantomData)
    }
}

impl<'a, P: ProblemType> Arbitrary<'a> for Legal<P> {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> arbitrary::Result<Self> {
        let own = <&[u8]>::arbitrary(bytes)?;
        Self::arbitrary_take_rest(Unstructured::new(own))
    }

    fn arbitrary_take_rest(bytes: Unstructured<'a>) -> arbitrary::Result<Self> {
        let input = P::problem().from_bytes(bytes.take_rest());
        Ok(Self(input, PhantomData))
    }
}

impl<P> Deref for Legal<P> {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl<P> Clone for Legal<P> {
    fn clone(&self) -> Self {
        Self(self.0.clone(), PhantomData)
    }
}

impl<P> fmt::Debug for Legal<P> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}
