//! From the turn of a value back to its test case, its indices and its name.

use super::evaluate::Slot;
use super::parsed::Parsed;
use super::schema::Schema;
use super::tree::ScopeId;

impl Schema {
    /// The test case of a turn, and its index in each repeat down to `scope`.
    pub(crate) fn position(
        &self,
        input: &Parsed,
        scope: ScopeId,
        turn: usize,
    ) -> (usize, Vec<i64>) {
        let (mut turn, mut case, mut indices) = (turn, 0, Vec::new());
        for &id in self.scope(scope).path.iter().rev() {
            let parent_turn = input.parent_turn(id, turn);
            let offset = turn - input.turns(id, parent_turn).start;
            if self.scope(id).is_cases {
                case = offset;
            } else {
                indices.insert(0, self.scope(id).first.saturating_add(offset as i64));
            }
            turn = parent_turn;
        }
        (case, indices)
    }

    /// `N`, `A_3` or `A_{2,5}`.
    pub(crate) fn element_name(&self, input: &Parsed, slot: Slot) -> String {
        let name = &self.format.variables[slot.variable.0].name;
        let (_, mut indices) = self.position(input, self.facts(slot.variable).scope, slot.turn);
        indices.extend(slot.character.map(|position| position as i64 + 1));
        let indices: Vec<String> = indices.iter().map(i64::to_string).collect();
        match &indices[..] {
            [] => name.clone(),
            [only] => format!("{name}_{only}"),
            all => format!("{name}_{{{}}}", all.join(",")),
        }
    }
}
