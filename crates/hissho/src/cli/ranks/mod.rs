//! The processes that `mpirun` or `srun` started for one command.

mod launcher;
#[cfg(feature = "mpi")]
mod world;

use hissho_retrograde::Peers;
use hissho_text::InputError;

use self::launcher::Launcher;

/// Runs `work` as one of the launcher's ranks, or alone. It is also told how many share this machine.
///
/// Fails if a launcher has started several processes that cannot reach each other, since each would
/// do all of the work, and write the same files. `alone` says that this is meant.
pub(super) fn among<T>(
    alone: bool,
    work: impl FnOnce(&Peers<'_>, u64) -> T,
) -> Result<T, InputError> {
    let launcher = match Launcher::of_this_process() {
        Some(launcher) if !alone => launcher,
        _ => return Ok(work(&Peers::alone(), 1)),
    };
    #[cfg(feature = "mpi")]
    if launcher.offers_mpi
        && let Some(world) = world::World::join()
    {
        // Under another library's launcher, each process finds a world in which it is the only rank.
        let peers = Peers::new(&world);
        if peers.count() > 1 {
            return Ok(work(&peers, world.on_this_machine()));
        }
    }
    if !launcher.started_several {
        return Ok(work(&Peers::alone(), 1));
    }
    let problem = if !cfg!(feature = "mpi") {
        "this hissho was built without MPI (install it with `--features mpi`)"
    } else if launcher.offers_mpi {
        "it does not match the MPI library that hissho was built with (use that library's `mpirun`)"
    } else {
        "it gives them no MPI (use `srun --mpi=pmix`, or `mpirun`)"
    };
    Err(InputError::new(format!(
        "{} started several processes, but {problem}, so each would solve the whole game; pass `--alone` if each has a game of its own",
        launcher.name
    )))
}
