//! How each language's runtime is started, and how it says that memory ran out.

use rustix::process::{Resource, getrlimit};

use super::Language;
use super::launch::{Launch, MEGABYTE};
use super::source::pattern;
use super::toolchain::Toolchain;

/// Adds the runtime and its flags, sized so that garbage is collected before the limit is near.
pub(super) fn configure(launch: &mut Launch, language: Language, toolchain: &Toolchain) {
    let memory = launch.limits.memory_bytes / MEGABYTE;
    // What a virtual machine needs besides its heap.
    let heap = memory.saturating_sub(48).max(16);
    let stack = launch
        .limits
        .stack_bytes
        .min(getrlimit(Resource::Stack).maximum.unwrap_or(u64::MAX));
    toolchain.equip(launch);
    match language {
        Language::C | Language::Cpp | Language::Rust => {}
        Language::Go => {
            launch.set("GOMAXPROCS", "2");
            launch.set("GOMEMLIMIT", format!("{heap}MiB"));
        }
        Language::Python | Language::Pypy => {
            launch.push([&toolchain.runtime]);
            launch.push(["-B"]);
            launch.set("PYTHONUTF8", "1");
            // The order of a set of strings must not change between a finding and its repeat.
            launch.set("PYTHONHASHSEED", "0");
            // PyPy sizes these by the machine's cache and memory.
            launch.set("PYPY_GC_NURSERY", "4MB");
            launch.set("PYPY_GC_MAX_DELTA", format!("{}MB", (memory / 8).max(8)));
        }
        Language::Java | Language::Kotlin => {
            let young = (heap / 8).clamp(2, 32);
            launch.push([&toolchain.runtime]);
            launch.push(JVM_FLAGS);
            launch.push([
                format!("-Xmx{heap}m"),
                format!("-Xms{}m", (4 * young).min(heap)),
                format!("-Xmn{young}m"),
                // Half, so that the heap has room beside a full stack.
                format!("-Xss{}m", (memory / 2).clamp(1, 1024)),
            ]);
            launch.push([
                "-XX:CICompilerCount=2",
                "-XX:-OmitStackTraceInFastThrow",
                "-DONLINE_JUDGE=true",
            ]);
        }
        Language::Javascript => {
            launch.push([&toolchain.runtime]);
            launch.push([
                format!("--max-old-space-size={}", heap.saturating_sub(heap / 8)),
                format!("--max-semi-space-size={}", (heap / 32).clamp(1, 16)),
                format!("--stack-size={}", (stack / 2 / 1024).min(1 << 20)),
            ]);
            launch.push(["--v8-pool-size=1", "--no-warnings"]);
        }
    }
}

/// node's own frames and version end its traces, and would push the error out of a report.
pub(super) fn without_node_internals(trace: &str) -> String {
    let noise = pattern!(r"(?m)^(?: +at (?:.*\()?node:.*|Node\.js v[\d.]+)\n");
    noise.replace_all(trace, "").into_owned()
}

/// For solutions and compilers alike.
pub(super) const JVM_FLAGS: [&str; 5] = [
    "-XX:+UseSerialGC",
    "-XX:-UsePerfData",
    "-Xshare:auto",
    "-Xlog:disable",
    "-Dfile.encoding=UTF-8",
];

/// Whether the words of a program that failed say that an allocation did.
pub(super) fn ran_out_of_memory(language: Option<Language>, stderr: &[u8]) -> bool {
    const SIGNS: [(&[Language], &str); 8] = [
        (&[Language::Cpp], "std::bad_alloc"),
        (&[Language::Python, Language::Pypy], "\nMemoryError"),
        (
            &[Language::Java, Language::Kotlin],
            "java.lang.OutOfMemoryError",
        ),
        (&[Language::Javascript], "JavaScript heap out of memory"),
        (
            &[Language::Javascript],
            "Fatal JavaScript invalid size error",
        ),
        (&[Language::Javascript], "Array buffer allocation failed"),
        (&[Language::Rust], "memory allocation of "),
        (&[Language::Go], "runtime: out of memory"),
    ];
    SIGNS.iter().any(|(languages, sign)| {
        language.is_none_or(|language| languages.contains(&language))
            && memchr::memmem::find(stderr, sign.as_bytes()).is_some()
    })
}
