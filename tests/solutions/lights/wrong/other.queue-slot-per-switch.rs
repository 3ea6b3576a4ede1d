// The queue has more places than there are rooms, but a room is queued once for each switch that lights it.
use std::io::read_to_string;

const ROW: usize = 102;

fn main() {
    let text = read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<usize> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let mut switches = vec![Vec::new(); ROW * ROW];
    for line in numbers[2..].chunks(4) {
        switches[line[0] * ROW + line[1]].push(line[2] * ROW + line[3]);
    }
    let [mut lit, mut beside, mut entered] = [[false; ROW * ROW]; 3];
    let (mut queue, mut head, mut tail) = ([ROW + 1; 15_000], 0, 1);
    lit[ROW + 1] = true;
    while head < tail {
        let room = queue[head];
        head += 1;
        if std::mem::replace(&mut entered[room], true) {
            continue;
        }
        for other in [room + 1, room - 1, room + ROW, room - ROW] {
            if lit[other] && !beside[other] {
                queue[tail] = other;
                tail += 1;
            }
            beside[other] = true;
        }
        for &other in &switches[room] {
            lit[other] = true;
            if beside[other] && !entered[other] {
                queue[tail] = other;
                tail += 1;
            }
        }
    }
    println!("{}", lit.iter().filter(|&&is_lit| is_lit).count());
}
