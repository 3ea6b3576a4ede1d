//! One input taken apart: its axes, what lies along each, and what points into each.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::grammar::{Field, Place, Reading, Run, Unit};
use super::roles::{Kind, Role, Roles};
use super::text::Text;

/// Things that are numbered together, such as the rows of a grid or the vertices of a graph.
#[derive(Default)]
pub(super) struct Axis {
    pub len: usize,
    /// The word that states `len`.
    pub count: Option<usize>,
    pub runs: Vec<usize>,
    pub pointers: Vec<Pointer>,
}

/// A word that names a position on an axis.
#[derive(Clone, Copy)]
pub(super) struct Pointer {
    pub word: usize,
    pub base: i64,
    /// `None` for a mark such as the -1 that stands for no parent.
    pub target: Option<usize>,
    /// The run and the member that it is part of, unless it is in a header.
    pub owner: Option<(usize, usize)>,
}

/// Two positions that one member of a run ties together.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub run: usize,
    pub member: usize,
    pub from: usize,
    pub to: usize,
    /// Whether `from` is the member's own position, as in a list of parents.
    pub implicit: bool,
}

pub(super) struct Layout {
    pub text: Text,
    pub places: Vec<Place>,
    pub runs: Vec<Run>,
    pub axes: Vec<Axis>,
    /// The axis of each run.
    pub axis_of: Vec<usize>,
    roles: Arc<Roles>,
}

impl Layout {
    /// `None` if a word is not what its role says.
    pub(super) fn new(text: Text, reading: Reading, roles: Arc<Roles>) -> Option<Self> {
        let Reading { places, mut runs } = reading;
        let owners = owners(&text, &runs);
        let mut latest = BTreeMap::new();
        let mut pointers = Vec::new();
        for (word, place) in places.iter().enumerate() {
            match roles.get(&place.field)?.kind {
                Kind::Count(_) => drop(latest.insert(place.field, word)),
                Kind::Index { of, base } => {
                    let target = usize::try_from(text.number(word)? - base).ok();
                    let owner = owners[word].map(|(run, member)| (run as usize, member as usize));
                    pointers.push((
                        *latest.get(&of)?,
                        Pointer {
                            word,
                            base,
                            target,
                            owner,
                        },
                    ));
                }
                Kind::String { length } if text.word(word).is_ascii() => {
                    let counted_by = length.and_then(|length| latest.get(&length).copied());
                    if counted_by.is_some_and(|count| {
                        text.number(count) != Some(text.span(word).len() as i64)
                    }) {
                        return None;
                    }
                    runs.push(Run {
                        counted_by,
                        ..Run::new(Unit::Character, place.field, text.span(word))
                    });
                }
                Kind::String { .. } => return None,
                Kind::Number => drop(text.number(word)?),
                Kind::Atom => {}
            }
        }
        let mut layout = Self {
            text,
            places,
            runs,
            axes: Vec::new(),
            axis_of: Vec::new(),
            roles,
        };
        layout.lay_axes(pointers)?;
        Some(layout)
    }

    fn lay_axes(&mut self, pointers: Vec<(usize, Pointer)>) -> Option<()> {
        let mut counted = BTreeMap::new();
        let mut axis_counted_by = |word: usize, axes: &mut Vec<Axis>| {
            let len = usize::try_from(self.text.number(word)?).ok()?;
            Some(*counted.entry(word).or_insert_with(|| {
                axes.push(Axis {
                    len,
                    count: Some(word),
                    ..Axis::default()
                });
                axes.len() - 1
            }))
        };
        // Lengths that nothing states go together if all of a field's are the same, as in a grid.
        let mut lengths: BTreeMap<_, (Option<usize>, Option<usize>)> = BTreeMap::new();
        let kin = |run: &Run| (run.field, run.unit as u8);
        for run in &self.runs {
            let (common, _) = lengths.entry(kin(run)).or_insert((Some(run.len()), None));
            *common = common.filter(|&len| len == run.len() && run.unit != Unit::Row);
        }
        for (index, run) in self.runs.iter().enumerate() {
            let axis = match (run.counted_by, lengths.get_mut(&kin(run))?) {
                (Some(word), _) => axis_counted_by(word, &mut self.axes)?,
                (None, (Some(_), Some(shared))) => *shared,
                (None, (_, shared)) => {
                    self.axes.push(Axis {
                        len: run.len(),
                        ..Axis::default()
                    });
                    *shared.insert(self.axes.len() - 1)
                }
            };
            self.axes[axis].runs.push(index);
            self.axis_of.push(axis);
        }
        for (count, pointer) in pointers {
            let axis = axis_counted_by(count, &mut self.axes)?;
            if pointer
                .target
                .is_some_and(|target| target >= self.axes[axis].len)
            {
                return None;
            }
            self.axes[axis].pointers.push(pointer);
        }
        Some(())
    }

    pub(super) fn role(&self, field: Field) -> &Role {
        &self.roles[&field]
    }

    pub(super) fn role_of(&self, word: usize) -> &Role {
        self.role(self.places[word].field)
    }

    /// The words of each field, case by case.
    pub(super) fn columns(&self) -> BTreeMap<(u32, Field), Vec<usize>> {
        let mut columns: BTreeMap<_, Vec<usize>> = BTreeMap::new();
        for (word, place) in self.places.iter().enumerate() {
            columns
                .entry((place.case, place.field))
                .or_default()
                .push(word);
        }
        columns
    }

    /// The edges, ranges or parents that the pointers into an axis spell.
    pub(super) fn links(&self, axis: usize) -> Vec<Link> {
        let mut links = Vec::new();
        for pointers in self.axes[axis].pointers.chunk_by(|a, b| a.owner == b.owner) {
            let Some((run, member)) = pointers[0].owner else {
                continue;
            };
            let along = self.axis_of[run] == axis && self.runs[run].times == 1;
            match (
                pointers[0].target,
                pointers.get(1).map(|second| second.target),
            ) {
                (Some(from), Some(Some(to))) => links.push(Link {
                    run,
                    member,
                    from,
                    to,
                    implicit: false,
                }),
                (Some(to), None) if along && self.runs[run].plus <= 0 => {
                    let from = member + self.runs[run].plus.unsigned_abs();
                    links.push(Link {
                        run,
                        member,
                        from,
                        to,
                        implicit: true,
                    });
                }
                _ => {}
            }
        }
        links
    }
}

/// For each word, the innermost list or rows that it is in, and as which member.
fn owners(text: &Text, runs: &[Run]) -> Vec<Option<(u32, u32)>> {
    let mut owners = vec![None; text.word_count()];
    for (index, run) in runs
        .iter()
        .enumerate()
        .rev()
        .filter(|(_, run)| run.unit != Unit::Case)
    {
        for member in 0..run.len() {
            let extent = run.member(member);
            let words = if run.unit == Unit::Row {
                text.words_of(extent)
            } else {
                extent
            };
            owners[words].fill(Some((index as u32, member as u32)));
        }
    }
    owners
}
