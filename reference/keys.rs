//! Keys (BOJ 9328), as its rules say it: sweep the building until nothing changes.
//!
//! It compiles alone: `rustc reference/keys.rs && ./keys < input`.

/// The output for a legal input.
pub fn answer(input: &str) -> String {
    let mut tokens = input.split_whitespace();
    let mut next = || tokens.next().expect("a legal input");
    let mut output = String::new();
    for _ in 0..next().parse().expect("T") {
        let height: usize = next().parse().expect("h");
        let _width = next();
        let rows: Vec<&[u8]> = (0..height).map(|_| next().as_bytes()).collect();
        // The marker `0` is the key to no door, so it can stay on the ring.
        let keys = next().as_bytes().to_vec();
        output += &format!("{}\n", documents(&rows, keys));
    }
    output
}

fn documents(rows: &[&[u8]], mut keys: Vec<u8>) -> usize {
    let (height, width) = (rows.len(), rows[0].len());
    let mut reached = vec![vec![false; width]; height];
    let mut documents = 0;
    let mut changed = true;
    while changed {
        changed = false;
        for r in 0..height {
            for c in 0..width {
                let cell = rows[r][c];
                let locked =
                    cell.is_ascii_uppercase() && !keys.contains(&cell.to_ascii_lowercase());
                if reached[r][c] || cell == b'*' || locked {
                    continue;
                }
                let at_edge = r == 0 || c == 0 || r == height - 1 || c == width - 1;
                if at_edge
                    || reached[r - 1][c]
                    || reached[r + 1][c]
                    || reached[r][c - 1]
                    || reached[r][c + 1]
                {
                    reached[r][c] = true;
                    changed = true;
                    if cell == b'$' {
                        documents += 1;
                    }
                    if cell.is_ascii_lowercase() && !keys.contains(&cell) {
                        keys.push(cell);
                    }
                }
            }
        }
    }
    documents
}

#[allow(dead_code, reason = "used only when this file is compiled alone")]
fn main() {
    let input = std::io::read_to_string(std::io::stdin()).expect("text on standard input");
    print!("{}", answer(&input));
}
