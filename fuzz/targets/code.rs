#![no_main]

use onecarta_indexer::Silent;
use onecarta_query::check::{CheckOptions, check_only};
use onecarta_query::memory::Notes;

libfuzzer_sys::fuzz_target!(|text: &str| {
    onecarta_fuzz::with_demo(|snapshot| {
        let options = CheckOptions {
            names: &["Документ.РеализацияТоваров.Форма.ФормаДокумента".to_owned()],
            draft: Some(text),
            ..CheckOptions::default()
        };
        assert!(check_only(snapshot, &Notes::default(), options, &Silent).is_ok());
    });
});
