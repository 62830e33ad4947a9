//! The processes that `mpirun` or `srun` started for one command.

#[cfg(feature = "mpi")]
mod world;

use hissho_retrograde::Peers;

use super::console::Console;

/// Runs `work` as one of the launcher's ranks, or alone. It is also told how many share this machine.
pub(super) fn among<T>(console: &Console, work: impl FnOnce(&Peers<'_>, u64) -> T) -> T {
    let variable = |name| std::env::var(name).ok();
    // Those of Open MPI, of MPICH and Slurm's PMI, and of PMIx.
    let rank = ["OMPI_COMM_WORLD_RANK", "PMI_RANK", "PMIX_RANK"].into_iter().find_map(variable);
    #[cfg(feature = "mpi")]
    if rank.is_some()
        && let Some(world) = world::World::join()
    {
        return work(&Peers::new(&world), world.on_this_machine());
    }
    if rank.is_some_and(|rank| rank == "1") {
        console.note("each rank solves the whole game alone; to divide it, install hissho with `--features mpi`");
    }
    work(&Peers::alone(), 1)
}
