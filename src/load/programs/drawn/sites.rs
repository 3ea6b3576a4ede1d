//! The reads of a validator, and what the examples show of each.

use super::recipe::Extent;
use super::wrapper::{Kind, Read, Recording};

/// How many of a read's values each job carries.
const MAX_SEEN: usize = 48;
/// With more different values than this, one that occurs once does so by chance.
const MAX_SYMBOLS: usize = 10;
pub(super) const SMALL_BYTES: u32 = 64 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Value,
    /// It says how much follows, or how many vertices there are.
    Size,
}

#[derive(Clone)]
pub(super) struct Site {
    pub read: Read,
    pub role: Role,
    /// Some example has it more than once.
    pub is_repeated: bool,
    /// A text that the validator takes as it comes, so only the examples say what is meant.
    pub is_unchecked: bool,
    /// Bounds on a number or a length, beyond those that the read gives.
    pub floor: i64,
    pub ceiling: i64,
    pub places: usize,
    pub length_of: Option<usize>,
    pub seen: Vec<String>,
    /// The numbers or characters that each example has exactly once, as a maze has its start.
    pub single: Vec<String>,
    /// Its word in the line that ends the input.
    pub sentinel: Option<String>,
}

pub(super) struct Example {
    /// By site.
    pub words: Vec<Vec<String>>,
    /// The sites of its last line.
    pub last_line: Vec<usize>,
}

pub(super) struct Sites {
    /// In the order of their first reads.
    pub all: Vec<Site>,
    pub examples: Vec<Example>,
}

impl Sites {
    /// `None` if nothing was read.
    pub(super) fn new(recordings: &[(String, Recording)]) -> Option<Self> {
        let mut reads: Vec<Read> = Vec::new();
        for read in recordings.iter().flat_map(|(_, it)| &it.reads) {
            match reads.iter_mut().find(|known| known.key == read.key) {
                Some(known) => {
                    (known.low, known.high) = (known.low.min(read.low), known.high.max(read.high));
                }
                None => reads.push(*read),
            }
        }
        let mut sites = Self {
            all: reads.into_iter().map(Site::new).collect(),
            examples: Vec::new(),
        };
        for (text, recording) in recordings {
            sites.examples.push(sites.example(text, recording));
        }
        for index in 0..sites.all.len() {
            sites.all[index].learn(&sites.examples, index);
            sites.all[index].length_of =
                (0..index).rfind(|&size| sites.gives_length(size, index, recordings));
        }
        (!sites.all.is_empty()).then_some(sites)
    }

    pub(super) fn example(&self, text: &str, recording: &Recording) -> Example {
        let mut words = vec![Vec::new(); self.all.len()];
        let mut sequence = Vec::new();
        for (key, word) in &recording.words {
            if let Some(index) = self.all.iter().position(|site| site.read.key == *key) {
                words[index].push(word.clone());
                sequence.extend((self.all[index].read.kind != Kind::End).then_some(index));
            }
        }
        let last_line = text.lines().last().unwrap_or_default();
        let is_one_text = |&index: &usize| words[index].last().is_some_and(|it| it == last_line);
        let count = match sequence.last() {
            Some(last) if is_one_text(last) => 1,
            _ => last_line.split_whitespace().count(),
        };
        Example {
            last_line: sequence.split_off(sequence.len().saturating_sub(count)),
            words,
        }
    }

    /// Whether each text of a site is as long as the number that `size` read last.
    fn gives_length(&self, size: usize, text: usize, recordings: &[(String, Recording)]) -> bool {
        let [size, text] = [size, text].map(|index| self.all[index].read);
        let agrees = |(_, recording): &(String, Recording)| {
            let mut length = None;
            recording.words.iter().all(|(key, word)| {
                if *key == size.key {
                    length = word.parse().ok();
                }
                *key != text.key || length == Some(word.len())
            })
        };
        (size.kind, text.kind) == (Kind::Number, Kind::Text)
            && text.low != text.high
            && recordings.iter().all(agrees)
    }

    /// The first of each two neighbouring reads that may be the ends of an edge.
    pub(super) fn pairs(&self) -> Vec<usize> {
        let is_pair = |&first: &usize| {
            let pair = &self.all[first..first + 2];
            let is_vertex = |site: &Site| {
                site.is_repeated && (site.role, site.read.kind) == (Role::Value, Kind::Number)
            };
            pair.iter().all(is_vertex) && pair[0].read.high.abs_diff(pair[1].read.high) <= 1
        };
        (0..self.all.len() - 1).filter(is_pair).collect()
    }

    /// Whether a size counts things that have sizes of their own, as test cases do.
    pub(super) fn is_outer(&self, index: usize) -> bool {
        let is_size = |site: &Site| (site.role, site.read.kind) == (Role::Size, Kind::Number);
        let site = &self.all[index];
        is_size(site)
            && !site.is_repeated
            && (self.all.iter()).any(|inner| is_size(inner) && inner.is_repeated)
    }

    /// With at most `cases` test cases.
    pub(super) fn extent(&self, side: i64, cases: usize) -> Extent {
        let side_of = |index| match self.is_outer(index) {
            true => side.min(cases as i64),
            false => side,
        };
        let has_sizes = self.all.iter().any(|site| {
            site.read.kind == Kind::Number && site.role == Role::Size || site.length_of.is_some()
        });
        Extent {
            sides: (0..self.all.len()).map(side_of).collect(),
            is_full: false,
            max_value: None,
            // No read bounds the number of rounds, so it stays modest.
            rounds: if has_sizes {
                cases
            } else {
                cases.max(side.min(10) as usize)
            },
            max_bytes: SMALL_BYTES,
        }
    }

    /// That in which an example is replayed as it is.
    pub(super) fn extent_of(&self, example: usize) -> Extent {
        let rounds = (self.all.iter().zip(&self.examples[example].words))
            .filter(|(site, _)| {
                site.sentinel.is_some() || (site.read.kind, site.role) == (Kind::End, Role::Size)
            })
            .map(|(_, words)| words.len().saturating_sub(1));
        Extent {
            sides: vec![i64::MAX; self.all.len()],
            rounds: rounds.min().unwrap_or(1),
            ..self.extent(1, 1)
        }
    }
}

impl Site {
    fn new(read: Read) -> Self {
        Self {
            read,
            role: Role::Value,
            is_repeated: false,
            is_unchecked: false,
            floor: i64::MIN,
            ceiling: i64::MAX,
            places: 0,
            length_of: None,
            seen: Vec::new(),
            single: Vec::new(),
            sentinel: None,
        }
    }

    fn learn(&mut self, examples: &[Example], index: usize) {
        let lists = || examples.iter().map(|example| &example.words[index]);
        self.is_repeated = lists().any(|words| words.len() > 1);
        let count = lists().flatten().count();
        let spread = lists().flatten().step_by(count.div_ceil(MAX_SEEN).max(1));
        self.seen = spread.cloned().collect();
        let symbols = |words: &Vec<String>| match self.read.kind {
            Kind::Text => words.concat().chars().map(String::from).collect(),
            _ => words.clone(),
        };
        let symbols: Vec<Vec<String>> = lists().map(symbols).collect();
        let mut different = symbols.concat();
        different.sort();
        different.dedup();
        let is_single = |symbol: &String| {
            (symbols.iter()).all(|all| all.iter().filter(|&one| one == symbol).count() == 1)
        };
        match self.read.kind {
            Kind::End if different.len() > 1 => self.role = Role::Size,
            Kind::End => {}
            _ if different.len() <= MAX_SYMBOLS
                && symbols.concat().len() >= 3 * different.len() =>
            {
                self.single = different.into_iter().filter(is_single).collect();
            }
            _ => {}
        }
        if self.read.kind == Kind::Number {
            self.seen.retain(|word| !self.single.contains(word));
            let places = |word: &String| Some(word.split_once('.')?.1.len());
            self.places = lists().flatten().filter_map(places).max().unwrap_or(0);
        }
    }
}
