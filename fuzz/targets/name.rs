#![no_main]

use onecarta_query::{fields, form, search, show, usages};

libfuzzer_sys::fuzz_target!(|text: &str| {
    onecarta_fuzz::with_demo(|demo| {
        if let Ok(shown) = show::show(demo, text) {
            let name = shown.result.member.name;
            assert_eq!(show::show(demo, &name).unwrap().result.member.name, name);
        }
        let _ = form::form(demo, text, form::FormOptions::default());
        let _ = fields::fields(demo, text, None);
        let _ = usages::usages(demo, text);
        let _ = search::search(demo, text, search::SearchOptions::default());
    });
});
