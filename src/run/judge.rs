//! The online judges whose rules differ.

/// The judge that a program was written for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum OnlineJudge {
    /// Programs get all that Baekjoon grants, and no warning that holds only there.
    #[default]
    Unknown,
    Baekjoon,
    /// It defines `ONLINE_JUDGE` but not `BOJ`, and has the same limits for every language.
    Other,
}

impl OnlineJudge {
    pub(super) fn may_be_baekjoon(self) -> bool {
        self != Self::Other
    }

    /// The macros, or Java properties, that are set to 1.
    pub(super) fn symbols(self) -> &'static [&'static str] {
        if self.may_be_baekjoon() {
            &["ONLINE_JUDGE", "BOJ"]
        } else {
            &["ONLINE_JUDGE"]
        }
    }
}
