//! `--help` in Korean, from templates/help.ko.toml.

use clap::builder::Resettable;
use clap::{Arg, Command};
use toml::{Table, Value};

const TEMPLATE: &str = "{about-with-newline}\n사용법: {usage}\n\n{all-args}{after-help}";

pub(super) fn translate(mut command: Command) -> Command {
    let texts: Table =
        (include_str!("../../templates/help.ko.toml").parse()).expect("the file is valid");
    // This adds `help` and the global flags to each subcommand.
    command.build();
    translate_command(command, &texts)
}

fn translate_command(command: Command, texts: &Table) -> Command {
    let own = texts["commands"].get(command.get_name());
    let text = |key: &str| own?.get(key)?.as_str();
    let english = command
        .get_after_help()
        .map(ToString::to_string)
        .unwrap_or_default();
    let examples: Vec<&str> = english
        .lines()
        .filter(|line| line.starts_with("  "))
        .collect();
    let examples = (!examples.is_empty()).then(|| format!("예시:\n{}", examples.join("\n")));
    let after = text("examples").map(str::to_owned).or(examples);
    let after: Vec<String> = text("notes")
        .map(str::to_owned)
        .into_iter()
        .chain(after)
        .collect();
    let command = match text("about") {
        Some(about) => command.about(about.to_owned()),
        None => command,
    };
    command
        .help_template(TEMPLATE)
        .subcommand_help_heading("명령")
        .after_help(
            (!after.is_empty())
                .then(|| after.join("\n\n").into())
                .map_or(Resettable::Reset, Resettable::Value),
        )
        .mut_args(|argument| translate_argument(argument, own, texts))
        .mut_subcommands(|inner| translate_command(inner, texts))
}

fn translate_argument(argument: Arg, own: Option<&Value>, texts: &Table) -> Arg {
    let key = argument
        .get_long()
        .map_or_else(|| argument.get_id().to_string(), |long| format!("--{long}"));
    let text = own
        .and_then(|own| own.get(&key))
        .or(texts["arguments"].get(&key));
    let Some(mut text) = text.and_then(Value::as_str).map(str::to_owned) else {
        return argument;
    };
    let takes_value = argument.get_action().takes_values();
    if takes_value {
        let values = argument.get_possible_values();
        let values: Vec<&str> = values.iter().map(|value| value.get_name()).collect();
        if !values.is_empty() {
            text += &format!(" [값: {}]", values.join(", "));
        }
        if let Some(default) = argument.get_default_values().first() {
            text += &format!(" [기본값: {}]", default.display());
        }
    }
    let heading = match argument.get_help_heading() {
        Some("The problem") => "문제",
        Some("The search") => "탐색",
        Some("Reports") => "보고서",
        Some(_) => "내장되지 않은 문제",
        None if argument.is_positional() => "인자",
        None => "옵션",
    };
    (argument.help(text).long_help(None).help_heading(heading))
        .hide_possible_values(takes_value)
        .hide_default_value(takes_value)
        .hide_env(true)
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;

    fn untranslated(command: &Command) -> Vec<String> {
        let about = command.get_about().into_iter();
        let texts = about.chain(command.get_arguments().filter_map(Arg::get_help));
        let english = texts
            .map(ToString::to_string)
            .filter(|text| text.is_ascii());
        english
            .chain(command.get_subcommands().flat_map(untranslated))
            .collect()
    }

    #[test]
    fn every_command_and_flag_has_its_korean() {
        let command = crate::cli::Arguments::command();
        assert!(!untranslated(&command).is_empty());
        assert_eq!(untranslated(&translate(command)), [""; 0]);
    }
}
