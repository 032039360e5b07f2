#![no_main]

use onecarta_indexer::model::{Form, Kind};
use onecarta_indexer::resolve::FormContext;

libfuzzer_sys::fuzz_target!(|text: &str| {
    onecarta_fuzz::with_demo(|demo| {
        for (kind, name) in [
            ("Document", "РеализацияТоваров"),
            ("DataProcessor", "ЗагрузкаЦен"),
        ] {
            let (id, object) = demo.find(kind, name).unwrap().unwrap();
            for node in object.children_of(Kind::Form) {
                let (_, form) = demo.bodies::<Form>(id, node).unwrap().remove(0);
                let _ = FormContext::new(demo, object, &form).resolve(text);
            }
        }
    });
});
