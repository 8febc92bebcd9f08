#![no_main]

libfuzzer_sys::fuzz_target!(|input: &str| deskcheck::fuzz::latex(input));
