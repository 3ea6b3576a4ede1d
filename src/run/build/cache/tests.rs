use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use tempfile::TempDir;

use super::*;
use crate::error::Error;

const ENTRY_BYTES: usize = 100_000;

struct Counted {
    cache: Cache,
    builds: AtomicUsize,
    folder: TempDir,
}

impl Counted {
    /// With room for three entries.
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        Self {
            cache: Cache::new(folder.path().to_owned(), 400_000),
            builds: AtomicUsize::new(0),
            folder,
        }
    }

    fn get(&self, name: &str) -> CacheEntry {
        let make = || {
            self.builds.fetch_add(1, Ordering::Relaxed);
            let staged = TempDir::new_in(&self.folder).unwrap();
            fs::write(staged.path().join("program"), vec![0; ENTRY_BYTES]).unwrap();
            Ok((staged, Ok(0)))
        };
        self.cache
            .get_or_make(CacheKey::new().add(name), make)
            .unwrap()
    }

    fn builds(&self) -> usize {
        self.builds.load(Ordering::Relaxed)
    }
}

#[test]
fn many_at_once_build_once() {
    let counted = Counted::new();
    std::thread::scope(|scope| {
        for _ in 0..8 {
            scope.spawn(|| assert!(counted.get("a").path().join("program").exists()));
        }
    });
    assert_eq!(counted.builds(), 1);
}

#[test]
fn a_compile_error_is_kept() {
    let Counted { cache, folder, .. } = Counted::new();
    let error = Err("expected ';'".to_owned());
    for result in [error.clone(), Ok(0)] {
        let make = || Ok((TempDir::new_in(&folder).unwrap(), result));
        assert_eq!(
            cache.get_or_make(&CacheKey::new(), make).unwrap().result,
            error
        );
    }
}

#[test]
fn damage_that_keeps_the_length_is_noticed() {
    let counted = Counted::new();
    fs::write(
        counted.get("a").path().join("program"),
        vec![1; ENTRY_BYTES],
    )
    .unwrap();
    let program = fs::read(counted.get("a").path().join("program")).unwrap();
    assert_eq!((program[0], counted.builds()), (0, 2));
}

#[test]
fn parts_of_a_key_do_not_run_together() {
    assert_ne!(
        CacheKey::new().add("ab").add("c").name(),
        CacheKey::new().add("a").add("bc").name()
    );
}

#[test]
fn a_failure_is_not_kept() {
    let counted = Counted::new();
    let full_disk = || Err::<(TempDir, _), _>(Error::Unavailable("full".into()));
    assert!(
        counted
            .cache
            .get_or_make(CacheKey::new().add("a"), full_disk)
            .is_err()
    );
    assert_eq!(counted.get("a").result, Ok(0));
}

#[test]
fn a_damaged_entry_is_built_again() {
    let counted = Counted::new();
    for damaged in ["program", MANIFEST] {
        fs::write(counted.get("a").path().join(damaged), "").unwrap();
        assert_eq!(
            fs::read(counted.get("a").path().join("program"))
                .unwrap()
                .len(),
            ENTRY_BYTES
        );
    }
    assert_eq!(counted.builds(), 3);
}

#[test]
fn the_least_recently_used_goes_first_unless_it_is_in_use() {
    let counted = Counted::new();
    let held = counted.get("held");
    let paths =
        ["held", "reused", "stale", "recent"].map(|name| counted.get(name).path().to_owned());
    for (hours, path) in (1..).zip(&paths) {
        File::open(path)
            .unwrap()
            .set_modified(SystemTime::UNIX_EPOCH + Duration::from_hours(hours))
            .unwrap();
    }
    counted.get("reused");
    counted.get("new");
    // A process that another test is starting holds a copy of each lock for a moment.
    for _ in 0..500 {
        if paths[2].exists() {
            std::thread::sleep(Duration::from_millis(10));
            counted.cache.trim();
        }
    }
    assert_eq!(paths.map(|path| path.exists()), [true, true, false, true]);
    drop(held);
}
