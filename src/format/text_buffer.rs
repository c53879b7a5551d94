//! Text on its way to a file, with decimal numbers that are quick to write: a plan may have tens of
//! millions.

use std::fmt;
use std::io::{self, Write};

/// [`TextBuffer::drain`] waits for this much.
const BYTES_WORTH_WRITING: usize = 1 << 16;

#[derive(Default)]
pub(super) struct TextBuffer(Vec<u8>);

/// `number` as the nearest whole number of its last decimal place.
#[inline]
pub(super) fn scaled(number: f64, places: u32) -> i64 {
    // `round` is a call into the C library on most processors.
    (number * f64::from(10_u32.pow(places)) + 0.5_f64.copysign(number)) as i64
}

impl TextBuffer {
    #[inline]
    pub fn push(&mut self, text: &str) -> &mut Self {
        self.0.extend_from_slice(text.as_bytes());
        self
    }

    /// For `write!`.
    pub fn write_fmt(&mut self, arguments: fmt::Arguments) {
        self.0.write_fmt(arguments).expect("memory takes any text");
    }

    /// Adds `number`, rounded to `places` and with no needless digit: `-.5` for -0.50.
    #[inline]
    pub fn number(&mut self, number: f64, places: u32) -> &mut Self {
        self.scaled(scaled(number, places), places)
    }

    /// The same for a number that is [`scaled`].
    #[inline]
    pub fn scaled(&mut self, number: i64, mut places: u32) -> &mut Self {
        let mut rest = number.unsigned_abs();
        while places > 0 && rest.is_multiple_of(10) {
            (rest, places) = (rest / 10, places - 1);
        }
        if number < 0 {
            self.0.push(b'-');
        }
        let count = (rest.checked_ilog10().unwrap_or(0) + 1).max(places) as usize;
        let (start, length) = (self.0.len(), count + usize::from(places > 0));
        // Adding a fixed length and cutting it back is quicker than adding any length.
        self.0.extend_from_slice(&[b'.'; 24]);
        self.0.truncate(start + length);
        for (nth, byte) in (0..).zip(self.0[start..].iter_mut().rev()) {
            if nth != places || places == 0 {
                (*byte, rest) = (b'0' + (rest % 10) as u8, rest / 10);
            }
        }
        self
    }

    /// [Flushes](Self::flush) it, if it holds much.
    pub fn drain(&mut self, out: &mut dyn Write) -> io::Result<()> {
        if self.0.len() < BYTES_WORTH_WRITING { Ok(()) } else { self.flush(out) }
    }

    /// Moves all of it to `out`.
    pub fn flush(&mut self, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(&self.0).map(|()| self.0.clear())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_rounded_and_have_no_needless_digit() {
        let text = |number, places| {
            String::from_utf8(TextBuffer::default().number(number, places).0.clone()).unwrap()
        };
        let numbers = [0.0, -0.004, 0.05, -0.5, 0.999, 100.0, 12.3, -65_535.125];
        let written = ["0", "0", ".05", "-.5", "1", "100", "12.3", "-65535.13"];
        assert_eq!(numbers.map(|it| text(it, 2)), written);
        assert_eq!([text(-12.5, 0), text(0.000_001_2, 7)], ["-13", ".0000012"]);
        assert_eq!(text(f64::NEG_INFINITY, 2), "-92233720368547758.08");
    }
}
