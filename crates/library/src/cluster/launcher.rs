//! The program that started this process as one of many, as its environment variables tell.

pub(super) struct Launcher {
    /// For a message.
    pub(super) name: &'static str,
    /// Whether it speaks some protocol by which an MPI library finds the other processes.
    pub(super) offers_mpi: bool,
    pub(super) started_several: bool,
}

/// The variables by which a launcher tells a process its number, and how many there are.
struct Convention {
    name: &'static str,
    rank: &'static str,
    size: &'static str,
    offers_mpi: bool,
}

/// `srun` comes last, because `mpirun` uses it to reach other machines, and passes on its variables.
const CONVENTIONS: [Convention; 4] = [
    Convention {
        name: "Open MPI's `mpirun`",
        rank: "OMPI_COMM_WORLD_RANK",
        size: "OMPI_COMM_WORLD_SIZE",
        offers_mpi: true,
    },
    Convention {
        name: "a PMI launcher (MPICH's `mpiexec` or `srun --mpi=pmi2`)",
        rank: "PMI_RANK",
        size: "PMI_SIZE",
        offers_mpi: true,
    },
    // PMIx has no variable for the size.
    Convention {
        name: "a PMIx launcher (such as `srun --mpi=pmix`)",
        rank: "PMIX_RANK",
        size: "SLURM_STEP_NUM_TASKS",
        offers_mpi: true,
    },
    // A batch script has `SLURM_NTASKS` too, though it is one process. Only `srun` sets the step's count.
    Convention {
        name: "`srun`",
        rank: "SLURM_PROCID",
        size: "SLURM_STEP_NUM_TASKS",
        offers_mpi: false,
    },
];

impl Launcher {
    pub(super) fn of_this_process() -> Option<Self> {
        let number = |variable: &str| std::env::var(variable).ok()?.parse::<u64>().ok();
        for convention in CONVENTIONS {
            if let Some(rank) = number(convention.rank) {
                let size = number(convention.size).unwrap_or(1);
                return Some(Self {
                    name: convention.name,
                    offers_mpi: convention.offers_mpi,
                    started_several: rank > 0 || size > 1,
                });
            }
        }
        None
    }
}
