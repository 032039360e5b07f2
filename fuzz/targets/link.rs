#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    onecarta_fuzz::with_demo(|demo| drop(onecarta_query::link::link(demo, text, None)));
});
