//! Messages between ranks, over MPI.

use hissho_retrograde::Transport;
use mpi::Threading;
use mpi::environment::Universe;
use mpi::request::{WaitGuard, scope};
use mpi::topology::SimpleCommunicator;
use mpi::traits::{Communicator, CommunicatorCollectives, Destination, Source};

/// MPI counts in 32 bits, so a message travels in pieces. They arrive in the order of their sending.
const PIECE_BYTES: usize = 1 << 20;

pub(super) struct World {
    ranks: SimpleCommunicator,
    _until_dropped: Universe,
}

impl World {
    /// Only the calling thread may use it. `None` if this process has joined before.
    pub(super) fn join() -> Option<Self> {
        let (universe, _) = mpi::initialize_with_threading(Threading::Funneled)?;
        Some(Self { ranks: universe.world(), _until_dropped: universe })
    }

    /// How many ranks share this one's memory.
    pub(super) fn on_this_machine(&self) -> u64 {
        self.ranks.split_shared(0).size() as u64
    }
}

impl Drop for World {
    /// Leaving in good order would wait for ranks that are waiting for this one.
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.ranks.abort(101);
        }
    }
}

impl Transport for World {
    fn place(&self) -> (usize, usize) {
        (self.ranks.rank() as usize, self.ranks.size() as usize)
    }

    fn exchange(&self, mut outgoing: Vec<Vec<u8>>) -> Vec<Vec<u8>> {
        let own = std::mem::take(&mut outgoing[self.place().0]);
        let lengths = Vec::from_iter(outgoing.iter().map(|message| message.len() as u64));
        let mut coming = vec![0_u64; lengths.len()];
        self.ranks.all_to_all_into(&lengths[..], &mut coming[..]);
        let mut incoming = Vec::from_iter(coming.iter().map(|&length| vec![0_u8; length as usize]));
        scope(|scope| {
            let mut receives = Vec::new();
            let mut sends = Vec::new();
            for (rank, (to, from)) in (0..).zip(outgoing.iter().zip(&mut incoming)) {
                let peer = self.ranks.process_at_rank(rank);
                let receive = |piece| WaitGuard::from(peer.immediate_receive_into(scope, piece));
                receives.extend(from.chunks_mut(PIECE_BYTES).map(receive));
                let send = |piece| WaitGuard::from(peer.immediate_send(scope, piece));
                sends.extend(to.chunks(PIECE_BYTES).map(send));
            }
        });
        incoming[self.place().0] = own;
        incoming
    }
}
