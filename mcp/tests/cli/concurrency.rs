//! Builds that are killed, that race, and that readers overlap.

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::time::Instant;

use onecarta_generator::{Format, random};

use crate::{Scratch, demo};

const DEMO_OBJECTS: u64 = 31;
const LARGE_OBJECTS: u64 = 120;

fn with_large_source() -> Scratch {
    let scratch = Scratch::with_demo();
    random::write(
        LARGE_OBJECTS as usize,
        1,
        Format::Designer,
        &scratch.path("large"),
    )
    .unwrap();
    scratch
}

fn start_build(scratch: &Scratch, source: &str, name: &str) -> Child {
    scratch
        .command(&["index", source, "--name", name])
        .stdout(Stdio::null())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

/// Asserts that the default snapshot is the demo or the large one, whole, and returns which.
#[track_caller]
fn objects_of_whole_snapshot(scratch: &Scratch) -> u64 {
    let stats = scratch.run(&["stats", "--json"]).json();
    let listed: u64 = stats["kinds"]
        .as_object()
        .unwrap_or_else(|| panic!("{stats}"))
        .values()
        .filter_map(|count| count.as_u64())
        .sum();
    assert!(
        stats["objects"] == listed && [DEMO_OBJECTS, LARGE_OBJECTS].contains(&listed),
        "{stats}"
    );
    assert_eq!(
        scratch.run(&["search", "русский", "--json"]).json()["hits"][0]["name"],
        "Язык.Русский"
    );
    listed
}

#[test]
fn a_build_killed_at_any_moment_leaves_a_whole_snapshot() {
    const MOMENTS: u32 = 8;
    let scratch = with_large_source();
    let started = Instant::now();
    assert!(
        start_build(&scratch, "large", "other")
            .wait()
            .unwrap()
            .success()
    );
    let whole_build = started.elapsed();
    let mut survivals = 0;
    for moment in 0..=MOMENTS {
        let mut build = start_build(&scratch, "large", "Торговля");
        std::thread::sleep(whole_build * moment / MOMENTS);
        build.kill().unwrap();
        build.wait().unwrap();
        survivals += u32::from(objects_of_whole_snapshot(&scratch) == DEMO_OBJECTS);
    }
    assert!(survivals > 0);
    // One of those may have got to its end, and only a build that writes clears up.
    let last = scratch.run(&["index", "large", "--name", "Торговля", "--full"]);
    assert_eq!(last.status, 0);
    assert_eq!(objects_of_whole_snapshot(&scratch), LARGE_OBJECTS);
    assert_eq!(
        std::fs::read_dir(scratch.path(".onecarta/generations"))
            .unwrap()
            .count(),
        2
    );
}

#[test]
fn racing_builds_all_land_and_readers_work_throughout() {
    let scratch = with_large_source();
    let edt = demo("edt");
    let mut builds = [
        ("large", "Торговля"),
        (&edt, "Торговля"),
        ("large", "второй"),
        (&edt, "третий"),
    ]
    .map(|(source, name)| start_build(&scratch, source, name));
    while builds
        .iter_mut()
        .any(|build| build.try_wait().unwrap().is_none())
    {
        objects_of_whole_snapshot(&scratch);
    }
    assert!(
        builds
            .iter_mut()
            .all(|build| build.wait().unwrap().success())
    );
    let snapshots = scratch.run(&["snapshots", "--json"]).json();
    assert_eq!(
        snapshots["snapshots"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|snapshot| snapshot["objects"].is_u64())
            .count(),
        3
    );
}

#[test]
fn a_second_builder_says_who_it_waits_for_and_readers_do_not_wait() {
    let scratch = Scratch::with_demo();
    let lock = std::fs::File::open(scratch.path(".onecarta/writer.lock")).unwrap();
    lock.lock().unwrap();
    scratch.write(".onecarta/writer.pid", "4242");
    let mut build = start_build(&scratch, &demo("edt"), "второй");
    let mut first_line = String::new();
    BufReader::new(build.stderr.as_mut().unwrap())
        .read_line(&mut first_line)
        .unwrap();
    assert!(
        first_line.starts_with("Process 4242 is writing"),
        "{first_line}"
    );
    assert_eq!(objects_of_whole_snapshot(&scratch), DEMO_OBJECTS);
    assert_eq!(
        scratch
            .run(&["stats", "--source", &demo("designer")])
            .status,
        0
    );
    drop(lock);
    assert!(build.wait().unwrap().success());
}
