//! One part of a run that is split over several machines.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// Part `number` of `count`, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct Shard {
    pub(super) number: usize,
    pub(super) count: usize,
}

impl Shard {
    pub(crate) const WHOLE: Self = Self {
        number: 1,
        count: 1,
    };

    /// This shard's part when `items` are handed out in turn.
    pub(super) fn take_share<T>(self, items: Vec<T>) -> impl Iterator<Item = T> {
        items.into_iter().skip(self.number - 1).step_by(self.count)
    }

    /// True in exactly one shard, whatever other files each of them sees.
    pub(super) fn owns(self, path: &Path) -> bool {
        let hash = blake3::hash(path.as_os_str().as_encoded_bytes()).as_bytes()[0];
        usize::from(hash) % self.count + 1 == self.number
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parts = text.split_once('/');
        parts
            .and_then(|(number, count)| {
                Some(Self {
                    number: number.parse().ok()?,
                    count: count.parse().ok()?,
                })
            })
            .filter(|shard| (1..=shard.count).contains(&shard.number))
            .ok_or_else(|| "a shard is K/N with K from 1 to N, such as 2/3".to_owned())
    }
}

impl TryFrom<String> for Shard {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}/{}", self.number, self.count)
    }
}
