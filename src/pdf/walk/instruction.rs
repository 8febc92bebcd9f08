//! A content stream, an operator at a time.
//!
//! Nearly all of one is plain numbers and strings, which are taken here as they stand. The parser's own
//! iterator makes an object of each and reads every array twice, which was a tenth of an audit. All
//! else is left to it.

use hayro_syntax::content::UntypedIter;
use hayro_syntax::object::{self, Name, Object};
use hayro_syntax::reader::{Reader, ReaderExt};

/// No operator takes more operands. So many in a row are no content.
const MOST_OPERANDS: usize = 33;
/// Exact as `f64`, as is a number of so many digits.
const POWERS_OF_TEN: [f64; 16] = [
    1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
];

/// A string operand, or a member of an array.
pub enum Item<'a> {
    Number(f32),
    Plain(&'a [u8]),
    /// A string that was written with escapes, or in hexadecimal.
    Decoded(object::String<'a>),
}

#[derive(Default)]
pub struct Operands<'a> {
    numbers: [f32; 6],
    number_count: usize,
    pub items: Vec<Item<'a>>,
    pub has_array: bool,
    /// The first and the last of any other kind.
    pub others: [Option<Object<'a>>; 2],
}

impl<'a> Operands<'a> {
    pub fn numbers(&self) -> &[f32] {
        &self.numbers[..self.number_count]
    }

    pub fn name(&self) -> Option<&Name<'a>> {
        match &self.others[0] {
            Some(Object::Name(name)) => Some(name),
            _ => None,
        }
    }

    #[inline]
    fn clear(&mut self) {
        self.number_count = 0;
        self.items.clear();
        self.has_array = false;
        if self.others[0].is_some() {
            self.others = [None, None];
        }
    }

    #[inline]
    fn add_number(&mut self, number: f32) {
        if let Some(place) = self.numbers.get_mut(self.number_count) {
            *place = number;
            self.number_count += 1;
        }
    }

    fn add(&mut self, object: Object<'a>) {
        match object {
            Object::Number(number) => self.add_number(number.as_f32()),
            Object::String(string) => self.items.push(Item::Decoded(string)),
            other => self.others[usize::from(self.others[0].is_some())] = Some(other),
        }
    }
}

pub struct Instructions<'a> {
    rest: &'a [u8],
}

impl<'a> Instructions<'a> {
    pub fn new(content: &'a [u8]) -> Instructions<'a> {
        Instructions { rest: content }
    }

    /// The next operator, whose operands are put into `operands`. `None` at the end, and at what cannot
    /// be parsed.
    #[inline]
    pub fn next(&mut self, operands: &mut Operands<'a>) -> Option<&'a [u8]> {
        operands.clear();
        let mut count = 0;
        while count <= MOST_OPERANDS {
            count += 1;
            let first = self.skip_blanks()?;
            if let Some(number) = self.plain_number() {
                operands.add_number(number);
            } else if first == b'[' {
                self.array(&mut operands.items)?;
                operands.has_array = true;
            } else if !b"/(<+-.0123456789".contains(&first) {
                return self.operator(operands);
            } else if let Some(object) = self.object() {
                operands.add(object);
            } else {
                // Viewers pass over a word that only starts like a number.
                self.word()?;
                operands.clear();
                count = 0;
            }
        }
        None
    }

    /// Passes over white space and comments, and returns the byte after them.
    #[inline]
    fn skip_blanks(&mut self) -> Option<u8> {
        loop {
            let (&first, rest) = self.rest.split_first()?;
            match first {
                b'%' => self.rest = &rest[memchr::memchr2(b'\n', b'\r', rest)?..],
                _ if is_space(first) => self.rest = rest,
                _ => return Some(first),
            }
        }
    }

    #[inline(always)]
    fn plain_number(&mut self) -> Option<f32> {
        let unsigned = self.rest.strip_prefix(b"-");
        let (mut rest, mut value) = (unsigned.unwrap_or(self.rest), 0u64);
        let mut read_digits = |rest: &mut &[u8]| {
            let length = rest.len();
            while let [digit @ b'0'..=b'9', later @ ..] = *rest {
                value = value.wrapping_mul(10).wrapping_add(u64::from(digit - b'0'));
                *rest = later;
            }
            length - rest.len()
        };
        let (whole, mut decimals) = (read_digits(&mut rest), 0);
        if let [b'.', later @ ..] = rest {
            rest = later;
            decimals = read_digits(&mut rest);
        }
        if !(1..POWERS_OF_TEN.len()).contains(&(whole + decimals))
            || rest.first().is_some_and(|&next| is_regular(next))
        {
            return None;
        }
        self.rest = rest;
        let value = if unsigned.is_some() {
            -(value as i64)
        } else {
            value as i64
        };
        Some((value as f64 / POWERS_OF_TEN[decimals]) as f32)
    }

    #[inline]
    fn plain_string(&mut self) -> Option<&'a [u8]> {
        let inside = self.rest.strip_prefix(b"(")?;
        let end = inside
            .iter()
            .position(|byte| matches!(byte, b'(' | b')' | b'\\' | b'\r' | b'\n'))?;
        let (string, after) = inside.split_at(end);
        self.rest = after.strip_prefix(b")")?;
        Some(string)
    }

    fn array(&mut self, items: &mut Vec<Item<'a>>) -> Option<()> {
        self.rest = &self.rest[1..];
        while self.skip_blanks()? != b']' {
            if let Some(string) = self.plain_string() {
                items.push(Item::Plain(string));
            } else if let Some(number) = self.plain_number() {
                items.push(Item::Number(number));
            } else {
                match self.object() {
                    Some(Object::Number(number)) => items.push(Item::Number(number.as_f32())),
                    Some(Object::String(string)) => items.push(Item::Decoded(string)),
                    Some(_) => {}
                    None => _ = self.word()?,
                }
            }
        }
        self.rest = &self.rest[1..];
        Some(())
    }

    fn object(&mut self) -> Option<Object<'a>> {
        let mut reader = Reader::new(self.rest);
        let object = reader.read_without_context()?;
        self.rest = self
            .rest
            .get(reader.offset()..)
            .filter(|_| reader.offset() > 0)?;
        Some(object)
    }

    #[inline]
    fn word(&mut self) -> Option<&'a [u8]> {
        let length = self
            .rest
            .iter()
            .take_while(|&&byte| is_regular(byte))
            .count();
        let (word, rest) = self.rest.split_at(length);
        self.rest = rest;
        (length > 0).then_some(word)
    }

    #[inline]
    fn operator(&mut self, operands: &mut Operands<'a>) -> Option<&'a [u8]> {
        let start = self.rest;
        let operator = self.word()?;
        if operator == b"BI" {
            self.inline_image(start, operands)?;
        }
        Some(operator)
    }

    /// Only the parser can tell where its data end.
    fn inline_image(&mut self, start: &'a [u8], operands: &mut Operands<'a>) -> Option<()> {
        let mut parser = UntypedIter::new(start);
        let image = parser.next()?.operands().next()?.clone().into_stream()?;
        let end = image
            .raw_data()
            .as_ptr_range()
            .end
            .addr()
            .checked_sub(start.as_ptr().addr())?;
        self.rest = start.get(end..)?.strip_prefix(b"EI")?;
        operands.clear();
        operands.add(Object::Stream(image));
        Some(())
    }
}

#[inline]
fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\n' | b'\r' | b'\t' | b'\x0c' | 0)
}

#[inline]
fn is_regular(byte: u8) -> bool {
    !is_space(byte)
        && !matches!(
            byte,
            b'(' | b')' | b'<' | b'>' | b'[' | b']' | b'{' | b'}' | b'/' | b'%'
        )
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    /// Each operator with its numbers, strings and name.
    type Read = Vec<(Vec<u8>, Vec<f32>, Vec<Vec<u8>>, Option<Vec<u8>>)>;

    fn ours(content: &[u8]) -> Read {
        let (mut instructions, mut operands) = (Instructions::new(content), Operands::default());
        let mut read = Vec::new();
        while let Some(operator) = instructions.next(&mut operands) {
            let (mut numbers, mut strings) = (operands.numbers().to_vec(), Vec::new());
            for item in &operands.items {
                match item {
                    Item::Number(number) => numbers.push(*number),
                    Item::Plain(string) => strings.push(string.to_vec()),
                    Item::Decoded(string) => strings.push(string.as_bytes().to_vec()),
                }
            }
            read.push((
                operator.to_vec(),
                numbers,
                strings,
                operands.name().map(|name| name.to_vec()),
            ));
        }
        read
    }

    fn the_parsers(content: &[u8]) -> Read {
        let (mut instructions, mut read) = (UntypedIter::new(content), Vec::new());
        while let Some(instruction) = instructions.next() {
            let flat = instruction.operands().flat_map(|operand| match operand {
                Object::Array(items) => items.iter::<Object<'_>>().collect(),
                other => vec![other.clone()],
            });
            let (mut numbers, mut strings, mut name) = (Vec::new(), Vec::new(), None);
            for operand in flat {
                match operand {
                    Object::Number(number) => numbers.push(number.as_f32()),
                    Object::String(string) => strings.push(string.as_bytes().to_vec()),
                    Object::Name(own) => name = Some(own.to_vec()),
                    _ => {}
                }
            }
            read.push((instruction.operator.to_vec(), numbers, strings, name));
        }
        read
    }

    fn instruction() -> impl Strategy<Value = String> {
        const NUMBER: &str = r"[+-]?([0-9]{1,9}|[0-9]{0,9}\.[0-9]{1,12}|[0-9]\.)";
        const STRING: &str =
            r"\(([a-z %\]\n\r]|\\[()\\n]|\\[0-7]{3}|\([a-z]\)){0,6}\)|<[0-9a-f]{0,6}>";
        const BLANK: &str = r"( |\n|\r\n|\t| %[a-z(]{0,4}\n)";
        let shapes = format!(
            r"(({NUMBER}){BLANK}){{0,6}}(cm|re|f\*){BLANK}|\[(({STRING})({NUMBER})?{BLANK}?){{0,5}}\]{BLANK}?TJ |({STRING})Tj |/F[a-z](#20)? 9 Tf |1x 2 w |BI /W 1 /H 1 /BPC 8 /CS /G ID a EI\n"
        );
        proptest::string::string_regex(&shapes).unwrap()
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]
        #[test]
        fn content_is_read_as_the_parser_reads_it(content in prop::collection::vec(instruction(), 1..12)) {
            let content = content.concat().into_bytes();
            prop_assert_eq!(ours(&content), the_parsers(&content));
        }
    }
}
