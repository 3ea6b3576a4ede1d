use std::collections::VecDeque;
use std::io::{self, BufRead, BufWriter, Write};

fn steal(mut map: Vec<Vec<u8>>, held: &str) -> u32 {
    let (h, w) = (map.len(), map[0].len());
    let mut keys = [false; 26];
    for key in held.bytes().filter(u8::is_ascii_lowercase) {
        keys[usize::from(key - b'a')] = true;
    }
    let mut queue = VecDeque::new();
    queue.extend((0..h).flat_map(|r| [(r, 0), (r, w - 1)]));
    queue.extend((0..w).flat_map(|c| [(0, c), (h - 1, c)]));
    let mut doors = vec![Vec::new(); 26];
    let mut documents = 0;
    while let Some((r, c)) = queue.pop_front() {
        match map[r][c] {
            b'*' => continue,
            door @ b'A'..=b'Z' if !keys[usize::from(door - b'A')] => {
                doors[usize::from(door - b'A')].push((r, c));
            }
            key @ b'a'..=b'z' => {
                keys[usize::from(key - b'a')] = true;
                queue.extend(doors[usize::from(key - b'a')].drain(..));
            }
            b'$' => documents += 1,
            _ => {}
        }
        map[r][c] = b'*';
        let (up, left) = (r.wrapping_sub(1), c.wrapping_sub(1));
        let around = [(up, c), (r + 1, c), (r, left), (r, c + 1)];
        queue.extend(around.into_iter().filter(|&(r, c)| r < h && c < w));
    }
    documents
}

fn main() {
    let mut lines = io::stdin().lock().lines().map(Result::unwrap);
    let mut line = || lines.next().unwrap();
    let mut out = BufWriter::new(io::stdout().lock());
    for _ in 0..line().parse().unwrap() {
        let h: usize = line().split(' ').next().unwrap().parse().unwrap();
        let map = (0..h).map(|_| line().into_bytes()).collect();
        writeln!(out, "{}", steal(map, &line())).unwrap();
    }
}
