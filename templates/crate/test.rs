use solution::{SPEC, fast, naive};

#[test]
fn fast_agrees_with_naive() {
    let problem = banrye::Problem::typed("problem", SPEC, naive).unwrap();
    problem.test(fast).corpus("corpus").run().unwrap();
}
