//! What a command gives: its standard output, and what it found.

use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, Write};

/// Once the reader closes the pipe, output is dropped. The command still finishes and gives its
/// true status.
pub struct Stdout(Option<BufWriter<io::Stdout>>);

impl Stdout {
    pub fn new() -> Stdout {
        Stdout(Some(BufWriter::new(io::stdout())))
    }

    /// Writes a line that should be seen at once.
    pub fn line(&mut self, text: impl Display) -> io::Result<()> {
        writeln!(self, "{text}")?;
        self.flush()
    }

    fn attempt(
        &mut self,
        action: impl FnOnce(&mut BufWriter<io::Stdout>) -> io::Result<()>,
    ) -> io::Result<()> {
        match self.0.as_mut().map(action) {
            Some(Err(error)) if error.kind() == ErrorKind::BrokenPipe => self.0 = None,
            Some(Err(error)) => {
                let message = format!("cannot write the output: {error}");
                return Err(io::Error::new(error.kind(), message));
            }
            _ => {}
        }
        Ok(())
    }
}

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.attempt(|out| out.write_all(bytes))
            .map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.attempt(Write::flush)
    }
}

/// Whether all that a command was asked to test held. That of several tests is the greatest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Finding {
    Holds,
    Fails,
}
