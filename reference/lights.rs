//! Lights (BOJ 11967), as its rules say it: flip switches and walk until nothing changes.
//!
//! It compiles alone: `rustc reference/lights.rs && ./lights < input`.

/// The output for a legal input.
pub fn answer(input: &str) -> String {
    let numbers: Vec<usize> = input
        .split_whitespace()
        .map(|token| token.parse().expect("a legal input"))
        .collect();
    let (n, switches) = (numbers[0], &numbers[2..]);

    // Rooms count from 1, with a margin that stays dark on every side.
    let mut lit = vec![vec![false; n + 2]; n + 2];
    lit[1][1] = true;
    let mut entered = lit.clone();
    loop {
        let before = (lit.clone(), entered.clone());
        for switch in switches.chunks(4) {
            let (x, y, a, b) = (switch[0], switch[1], switch[2], switch[3]);
            if entered[x][y] {
                lit[a][b] = true;
            }
        }
        for x in 1..=n {
            for y in 1..=n {
                let beside_her = entered[x - 1][y]
                    || entered[x + 1][y]
                    || entered[x][y - 1]
                    || entered[x][y + 1];
                if lit[x][y] && beside_her {
                    entered[x][y] = true;
                }
            }
        }
        if lit == before.0 && entered == before.1 {
            let count = lit.iter().flatten().filter(|&&is_lit| is_lit).count();
            return format!("{count}\n");
        }
    }
}

#[allow(dead_code, reason = "used only when this file is compiled alone")]
fn main() {
    let input = std::io::read_to_string(std::io::stdin()).expect("text on standard input");
    print!("{}", answer(&input));
}
