fn main() {
    let count = std::thread::spawn(|| std::io::stdin().lines().count());
    let print = std::thread::spawn(|| println!("{}", count.join().unwrap()));
    print.join().unwrap();
}
