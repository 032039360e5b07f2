#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (module, _) = onecarta_indexer::read::outline(text, &|_| true);
    assert!(
        module
            .methods
            .iter()
            .all(|method| method.line <= method.end_line)
    );
    assert!(
        module
            .mentions
            .iter()
            .flat_map(|mention| &mention.methods)
            .all(|&at| (at as usize) < module.methods.len())
    );
});
