//! The processes that solve one game together. Each is a *rank*; the first does all file work.
//!
//! They have one way to talk: an exchange, in which each sends a message to each. All ranks make the
//! same exchanges in the same order. One that fails says so in its next, which then fails for all.

use std::cell::Cell;
use std::fmt::Display;

use hissho_job::Stop;

/// Each message ends with a byte for the state of its sender.
const FINE: u8 = 0;
const FAILED: u8 = 1;

/// Carries messages between ranks.
pub trait Transport {
    /// This process's rank, and the number of ranks.
    fn place(&self) -> (usize, usize);

    /// Sends a message to each rank, itself included, and waits for one from each.
    fn exchange(&self, outgoing: Vec<Vec<u8>>) -> Vec<Vec<u8>>;
}

/// One rank's view of all.
pub struct Peers<'a> {
    transport: Option<&'a dyn Transport>,
    pub(crate) rank: usize,
    pub(crate) count: usize,
    /// An exchange has failed, and no [`agree`](Self::agree) has been reached since.
    all_know: Cell<bool>,
    /// The bytes that this rank has sent to the others.
    sent: Cell<u64>,
}

impl<'a> Peers<'a> {
    /// A single process.
    pub fn alone() -> Self {
        Self { transport: None, rank: 0, count: 1, all_know: Cell::new(false), sent: Cell::new(0) }
    }

    /// The ranks that `transport` joins.
    pub fn new(transport: &'a dyn Transport) -> Self {
        let (rank, count) = transport.place();
        Self { transport: Some(transport), rank, count, ..Self::alone() }
    }

    /// Whether this rank reads and writes the files.
    pub fn is_first(&self) -> bool {
        self.rank == 0
    }

    /// The number of ranks.
    pub fn count(&self) -> usize {
        self.count
    }

    /// The bytes that all ranks have sent to others so far.
    pub fn bytes_sent(&self) -> Result<u64, Stop> {
        self.sum([self.sent.get()]).map(|[bytes]| bytes)
    }

    fn send(&self, mut outgoing: Vec<Vec<u8>>, status: u8) -> Result<Vec<Vec<u8>>, Stop> {
        let Some(transport) = self.transport else { return Ok(outgoing) };
        for message in &mut outgoing {
            message.push(status);
        }
        let bytes = outgoing.iter().map(Vec::len).sum::<usize>() - outgoing[self.rank].len();
        self.sent.set(self.sent.get() + bytes as u64);

        let mut incoming = transport.exchange(outgoing);
        for (rank, message) in incoming.iter_mut().enumerate() {
            if message.pop() == Some(FINE) {
                continue;
            }
            self.all_know.set(true);
            let reason = String::from_utf8_lossy(message);
            if reason == Stop::Interrupted.to_string() {
                return Err(Stop::Interrupted);
            }
            // The leak does no harm, as a process meets this only on its way out.
            return Err(Stop::Limit(format!("rank {rank}: {reason}").leak()));
        }
        Ok(incoming)
    }

    /// Sends a message to each rank, and gives what each has sent.
    pub(crate) fn exchange(&self, outgoing: Vec<Vec<u8>>) -> Result<Vec<Vec<u8>>, Stop> {
        self.send(outgoing, FINE)
    }

    /// An [exchange](Self::exchange) of what several tasks have each written for each rank.
    pub(crate) fn exchange_joined(&self, tasks: Vec<Vec<Vec<u8>>>) -> Result<Vec<Vec<u8>>, Stop> {
        let mut outgoing = self.to_all(&[]);
        for messages in tasks {
            for (message, more) in outgoing.iter_mut().zip(messages) {
                message.extend(more);
            }
        }
        self.exchange(outgoing)
    }

    /// The same message for each rank.
    pub(crate) fn to_all(&self, message: &[u8]) -> Vec<Vec<u8>> {
        vec![message.to_vec(); self.count]
    }

    /// Adds up each rank's numbers.
    pub(crate) fn sum<const N: usize>(&self, numbers: [u64; N]) -> Result<[u64; N], Stop> {
        let all = self.exchange(self.to_all(numbers.map(u64::to_le_bytes).as_flattened()))?;
        Ok(std::array::from_fn(|place| {
            all.iter().map(|message| u64::from_le_bytes(message.as_chunks().0[place])).sum()
        }))
    }

    /// The greatest of each rank's `number`.
    pub(crate) fn most(&self, number: u64) -> Result<u64, Stop> {
        let all = self.exchange(self.to_all(&number.to_le_bytes()))?;
        Ok(all.iter().map(|message| u64::from_le_bytes(message.as_chunks().0[0])).fold(0, u64::max))
    }

    /// Fails unless every rank was given the same `rules`.
    pub fn require_same(&self, rules: &str) -> Result<(), Stop> {
        let all_rules = self.exchange(self.to_all(rules.as_bytes()))?;
        if all_rules.iter().any(|other| other != rules.as_bytes()) {
            return Err(Stop::Limit("the ranks were given different rules"));
        }
        Ok(())
    }

    /// Brings every rank's `chunks` to the first rank's `take`, one at a time and in the ranks' order.
    pub(crate) fn gather<E: From<Stop>>(
        &self,
        mut chunks: impl Iterator<Item = Result<Vec<u8>, E>>,
        mut take: impl FnMut(&[u8]) -> Result<(), E>,
    ) -> Result<(), E> {
        for sender in 0..self.count {
            loop {
                let chunk = if sender == self.rank { chunks.next().transpose()? } else { None };
                // One byte tells every rank that the sender has more, and only the first gets the chunk.
                let mut outgoing = self.to_all(if chunk.is_some() { &[0] } else { &[] });
                outgoing[0].extend(chunk.unwrap_or_default());
                match &self.exchange(outgoing)?[sender][..] {
                    [] => break,
                    [_, chunk @ ..] if self.is_first() => take(chunk)?,
                    _ => {}
                }
            }
        }
        Ok(())
    }

    /// Ends some work that all ranks began together, so that it fails for all if it failed for one.
    /// Within other such work, an exchange must come just before the beginning.
    pub fn agree<T, E: From<Stop> + Display>(&self, result: Result<T, E>) -> Result<T, E> {
        if self.all_know.take() {
            return result;
        }
        let told = match &result {
            Ok(_) => self.send(self.to_all(&[]), FINE),
            Err(error) => self.send(self.to_all(error.to_string().as_bytes()), FAILED),
        };
        self.all_know.set(false);
        let value = result?;
        told?;
        Ok(value)
    }
}
