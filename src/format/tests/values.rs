use crate::format::{Operator, Value, size};

#[test]
fn arithmetic_is_exact_and_rounds_down() {
    let apply = |left: &str, operator: Operator, right: &str| {
        let [left, right] = [left, right].map(|word| Value::parse_number(word).unwrap());
        operator
            .apply(&left, &right)
            .map_or_else(String::new, |value| value.to_string())
    };
    assert_eq!(
        apply("9223372036854775807", Operator::Add, "1"),
        "9223372036854775808"
    );
    assert_eq!(
        apply("-9223372036854775808", Operator::Divide, "-1"),
        "9223372036854775808"
    );
    assert_eq!(apply("-7", Operator::Divide, "2"), "-4");
    assert_eq!(apply("7", Operator::Remainder, "-2"), "-1");
    assert_eq!(apply("0.1", Operator::Subtract, "0.15"), "-0.05");
    assert_eq!(apply("10", Operator::Power, "-3"), "0.001");
    assert_eq!(apply("1", Operator::Divide, "0"), "");
    assert_eq!(apply("2", Operator::Power, "4000000000"), "");
}

#[test]
fn fewer_elements_come_before_shorter_text_and_lower_values() {
    let long = |start: &str, digit: &str| format!("{start}{}\n", digit.repeat(40));
    let ascending = [
        "9\n",
        "-1\n",
        "10\n",
        "-10\n",
        "0.25\n",
        "999999999999999998\n",
        "999999999999999999\n",
        "9223372036854775806\n",
        "9223372036854775807\n",
        &long("1", "0"),
        &long("1", "9"),
        &long("2", "0"),
        "1 .\n",
        "1 #\n",
        "2 #\n",
        "1 가\n",
        "1 ..\n",
    ];
    for pair in ascending.windows(2) {
        assert!(size(pair[0]) < size(pair[1]), "{pair:?}");
    }
    let many = |number: &str| size(&format!("{number} ").repeat(1000));
    assert!(many("900000000000000000") < many("900000000000001000"));
}
