mod answers;
mod any_layout;
mod built_in;
mod specs;
