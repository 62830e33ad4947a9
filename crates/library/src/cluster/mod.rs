//! The processes that `mpirun` or `srun` started for one command.

mod launcher;
#[cfg(feature = "mpi")]
mod world;

use hissho_retrograde::{Peers, Transport};

use self::launcher::Launcher;
use crate::error::{Error, Result};
use crate::job::Job;

/// This process as one of the *ranks* that solve a game together. Only the thread that joined may use it.
pub struct Cluster {
    transport: Box<dyn Transport>,
    ranks_on_this_machine: u64,
}

impl Cluster {
    /// Joins the other ranks, if a launcher has started any. That takes the feature `mpi`.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Input`](crate::ErrorKind::Input) if it has started several processes that cannot
    /// reach each other, since each would do all of the work, and write the same files.
    pub fn join() -> Result<Option<Self>> {
        let Some(launcher) = Launcher::of_this_process() else { return Ok(None) };
        // Under another library's launcher, each process finds a world in which it is the only rank.
        #[cfg(feature = "mpi")]
        if launcher.offers_mpi
            && let Some(world) = world::World::join()
            && Peers::new(&world).count() > 1
        {
            let ranks_on_this_machine = world.on_this_machine();
            return Ok(Some(Self { transport: Box::new(world), ranks_on_this_machine }));
        }
        if !launcher.started_several {
            return Ok(None);
        }
        let problem = if !cfg!(feature = "mpi") {
            "this hissho was built without MPI (install it with `--features mpi`)"
        } else if launcher.offers_mpi {
            "it does not match the MPI library that hissho was built with (use that library's `mpirun`)"
        } else {
            "it gives them no MPI (use `srun --mpi=pmix`, or `mpirun`)"
        };
        Err(Error::input(format!(
            "{} started several processes, but {problem}, so each would solve the whole game; pass `--alone` if each has a game of its own",
            launcher.name
        )))
    }

    /// Whether this is the rank that reads and writes the files, and speaks for all.
    pub fn is_first(&self) -> bool {
        self.peers().is_first()
    }

    /// Lowers the memory limit of `job` to this rank's share, where the limit is the whole machine's.
    pub fn share_memory(&self, job: &Job) {
        job.engine.limit_memory(job.free_memory() / self.ranks_on_this_machine);
    }

    pub(crate) fn peers(&self) -> Peers<'_> {
        Peers::new(&*self.transport)
    }
}
