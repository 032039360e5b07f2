#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    let _ = onecarta_indexer::language::parse_expression(text);
    onecarta_fuzz::with_demo(|demo| {
        for problem in onecarta_query::query::query(demo, text)
            .map(|answer| answer.result.problems)
            .unwrap_or_default()
        {
            assert!((1..=text.split('\n').count()).contains(&(problem.line as usize)));
        }
    });
});
