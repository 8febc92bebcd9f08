//! What a font's name says of its look.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct FontStyle {
    pub bold: bool,
    pub italic: bool,
    pub mono: bool,
    pub math: bool,
}

/// Descriptors' flags are often wrong, so the name decides. TeX's fonts spell their look in a code.
pub fn style_of(name: &str) -> FontStyle {
    let name = name.to_ascii_lowercase();
    let holds = |parts: &[&str]| parts.iter().any(|part| name.contains(part));
    let starts = |parts: &[&str]| parts.iter().any(|part| name.starts_with(part));
    let libertine =
        |codes: &[&str]| name.starts_with("lin") && codes.iter().any(|code| name.ends_with(code));
    FontStyle {
        bold: holds(&["bold", "-medi", "black", "heavy", "demi", "-bd"])
            && !name.contains("medium")
            || starts(&[
                "cmb", "sfbx", "sfbi", "sfsx", "sfrb", "cmssbx", "cmmib", "sfxc", "ecbx",
            ])
            || libertine(&["tb", "tbi", "tz", "ob", "tzi"]),
        italic: holds(&["ital", "obli", "slant", "-it"])
            || starts(&["cmti", "cmsl", "sfti", "sfsl", "sfbi", "cmbxti"])
            || libertine(&["ti", "tbi", "oi", "tzi"]),
        mono: holds(&[
            "mono",
            "monl",
            "courier",
            "consol",
            "menlo",
            "monaco",
            "cursor",
            "typewriter",
            "code",
        ]) || starts(&[
            "cmtt", "sftt", "ectt", "txtt", "t1xtt", "cmitt", "sfit", "newtxtt", "cmsltt",
        ]),
        math: holds(&["math", "symbol", "newtxmi"])
            || starts(&[
                "cmmi", "cmsy", "cmex", "cmbsy", "msam", "msbm", "txsy", "txex", "txmi", "rsfs",
                "eufm",
            ]),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_tells_the_look() {
        for bold in [
            "NimbusRomNo9L-Medi",
            "TimesNewRomanPS-BoldMT",
            "CMBX10",
            "LinLibertineTB",
            "SFBX1200",
        ] {
            assert!(style_of(bold).bold, "{bold}");
        }
        assert_eq!(style_of("NimbusRomNo9L-Regu"), FontStyle::default());
        assert_eq!(style_of("Roboto-Medium"), FontStyle::default());
        assert!(
            style_of("NimbusMonL-Regu").mono
                && style_of("CMMI10").math
                && style_of("SFTI1000").italic
        );
    }
}
