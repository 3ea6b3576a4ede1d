use std::hint::black_box;

fn main() {
    let word = std::io::read_to_string(std::io::stdin()).unwrap();
    println!("{word}");
    print!("unflushed");
    match &*word {
        "exit" => std::process::exit(259),
        "quit" => std::process::exit(0),
        "crash" => std::process::abort(),
        "throw" => panic!("thrown"),
        "hang" => while black_box(true) {},
        "sleep" => std::thread::sleep(std::time::Duration::from_secs(1000)),
        "flood" => loop {
            println!("{}", "flood ".repeat(100));
        },
        "hoard" => loop {
            black_box(vec![1_u8; 1 << 18].leak());
        },
        _ => {}
    }
}
