fn main() {
    let solve = || println!("{}", std::io::stdin().lines().count());
    let thread = std::thread::Builder::new().stack_size(16 << 20).spawn(solve);
    thread.unwrap().join().unwrap();
}
