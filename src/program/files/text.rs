//! A buffered reader whose buffer begins on a page of memory.
//!
//! With `BufReader` the allocator decides where the buffer lies. On AMD processors the kernel copies
//! four times more slowly when a byte lands 1 to 31 bytes further into its page than it was in the
//! file's page. That happens with the static build's allocator, whose large blocks begin 16 bytes in.

use std::io::{self, BufRead, Read};

const PAGE_BYTES: usize = 4096;

/// UTF-8 text, though it is not checked to be valid.
pub(crate) struct Text {
    source: Box<dyn Read>,
    /// The buffer is `memory[padding..]`.
    memory: Vec<u8>,
    padding: usize,
    /// The unread bytes are `memory[next..end]`.
    next: usize,
    end: usize,
}

impl Text {
    pub(crate) fn new(source: impl Read + 'static, buffer_bytes: usize) -> Self {
        let mut memory = vec![0; buffer_bytes + PAGE_BYTES];
        let address = memory.as_ptr().addr();
        let padding = address.next_multiple_of(PAGE_BYTES) - address;
        memory.truncate(padding + buffer_bytes);
        Self { source: Box::new(source), memory, padding, next: padding, end: padding }
    }

    /// The bytes that can be had without reading the source.
    #[inline]
    pub(crate) fn buffer(&self) -> &[u8] {
        &self.memory[self.next..self.end]
    }

    #[cold]
    fn refill(&mut self) -> io::Result<()> {
        let len = self.source.read(&mut self.memory[self.padding..])?;
        self.next = self.padding;
        self.end = self.padding + len;
        Ok(())
    }
}

impl BufRead for Text {
    #[inline]
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.next == self.end {
            self.refill()?;
        }
        Ok(self.buffer())
    }

    #[inline]
    fn consume(&mut self, len: usize) {
        self.next += len;
    }
}

impl Read for Text {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        let len = self.fill_buf()?.read(bytes)?;
        self.consume(len);
        Ok(len)
    }
}

#[test]
fn each_read_fills_the_buffer_from_the_beginning_of_a_page() {
    let mut text = Text::new(&b"3 5 4\n"[..], 4);
    for expected in [&b"3 5 "[..], b"4\n", b""] {
        let bytes = text.fill_buf().unwrap();
        assert_eq!(bytes, expected);
        assert_eq!(bytes.as_ptr().addr() % PAGE_BYTES, 0);
        text.consume(expected.len());
    }
}
