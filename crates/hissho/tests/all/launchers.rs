//! `shogi solve` in the environment that Slurm gives it. Real MPI ranks are in `tests/cluster.rs`.

use std::process::Command;

#[test]
fn tasks_that_cannot_reach_each_other_are_refused() {
    let folder = tempfile::tempdir().unwrap();
    let variant = folder.path().join("tiny.toml");
    std::fs::write(&variant, "start = '1sk/3/KS1 b - 1'\npromotion_ranks = 0").unwrap();
    let cases = [
        ("plain srun", "SLURM_STEP_NUM_TASKS", "4", None, 2),
        ("plain srun with --alone", "SLURM_STEP_NUM_TASKS", "4", Some("--alone"), 0),
        ("srun with one task", "SLURM_STEP_NUM_TASKS", "1", None, 0),
        ("a batch script", "SLURM_NTASKS", "4", None, 0),
    ];
    for (name, variable, tasks, flag, status) in cases {
        let mut command = Command::new(env!("CARGO_BIN_EXE_hissho"));
        command.args(["shogi", "solve"]).arg(&variant).args(flag);
        let output = command.env("SLURM_PROCID", "0").env(variable, tasks).output().unwrap();
        assert_eq!(output.status.code(), Some(status), "{name}");
        let errors = String::from_utf8(output.stderr).unwrap();
        assert_eq!(errors.contains("`srun` started several processes"), status == 2, "{name}");
    }
}
