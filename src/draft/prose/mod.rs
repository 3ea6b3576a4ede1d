//! What a statement's prose says about the input, in English or Korean.
//!
//! The prose is cut into passages, one for each line of input that it describes (`passages`). Their
//! names (`mentions`), inequalities (`formulas`) and bounds in words (`claims`) are found by pattern.

pub(super) mod claims;
pub(super) mod formulas;
pub(super) mod mentions;
pub(super) mod outline;
pub(super) mod passages;
pub(super) mod sentences;
