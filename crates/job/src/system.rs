//! The memory that the system lets this process take.

use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

/// The stack of each worker thread.
pub(crate) const STACK_BYTES: usize = 16 << 20;

/// The memory limit of a job on so many threads: what was asked for, or else most of what is free.
/// Neither may pass a limit on the address space, where an allocation would abort the process.
pub(crate) fn memory_limit(asked: Option<u64>, threads: usize) -> u64 {
    let address_space = free_address_space(threads).unwrap_or(u64::MAX);
    match asked {
        Some(asked) => asked.min(address_space),
        // A table that doubles is mapped twice for a moment, whatever is resident.
        None => most_of(free_memory()).min(address_space / 2),
    }
}

/// The bytes that this process has in memory, where the system tells.
pub fn resident_bytes() -> Option<u64> {
    with_this_process(|process| Some(process.memory()))
}

fn most_of(Free { machine, control_group }: Free) -> u64 {
    const WHERE_UNKNOWN: u64 = 2 << 30;
    match [machine, control_group].into_iter().flatten().min() {
        Some(free) => free / 8 * 7,
        None => WHERE_UNKNOWN,
    }
}

/// Free bytes, where they are known.
struct Free {
    machine: Option<u64>,
    /// In the process's own cgroup, by which a container, Slurm or systemd limits it.
    control_group: Option<u64>,
}

fn free_memory() -> Free {
    let mut machine = None;
    if let Ok(mut system) = System::new() {
        system.refresh_memory();
        machine = (system.total_memory() > 0).then(|| system.available_memory());
    }
    // The group's own figure for what is free counts cached files as taken.
    let group = with_this_process(sysinfo::Process::cgroup_limits);
    let control_group = group.map(|group| group.total_memory.saturating_sub(group.rss));
    Free { machine, control_group }
}

fn with_this_process<T>(read: impl FnOnce(&sysinfo::Process) -> Option<T>) -> Option<T> {
    let mut system = System::new().ok()?;
    let process = sysinfo::get_current_pid().ok()?;
    let only_memory = ProcessRefreshKind::nothing().without_tasks().with_memory();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[process]), false, only_memory);
    read(system.process(process)?)
}

/// What `ulimit -v` and `ulimit -d` leave once the threads have started, if either is set.
#[cfg(target_os = "linux")]
fn free_address_space(threads: usize) -> Option<u64> {
    use rustix::process::{Resource, getrlimit};
    // The stack of one more thread stands for those that watch signals and show progress.
    let stacks = (threads as u64 + 1) * STACK_BYTES as u64;
    let data = getrlimit(Resource::Data).current.map(|limit| {
        let used = resident_bytes().unwrap_or(0);
        limit.saturating_sub(used + stacks)
    });
    let whole = getrlimit(Resource::As).current.map(|limit| {
        let used = with_this_process(|process| Some(process.virtual_memory())).unwrap_or(0);
        limit.saturating_sub(used + stacks + arena_bytes(threads, limit))
    });
    [data, whole].into_iter().flatten().min()
}

#[cfg(not(target_os = "linux"))]
fn free_address_space(_threads: usize) -> Option<u64> {
    None
}

/// glibc maps 128 MiB to give each thread an arena, and where that fails it spends a page on every
/// allocation. So under a tight `limit` the threads are made to share one.
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
fn arena_bytes(threads: usize, limit: u64) -> u64 {
    let arenas = (threads as u64 + 1) * (128 << 20);
    if arenas <= limit / 4 {
        return arenas;
    }
    #[cfg(target_env = "gnu")]
    // SAFETY: `mallopt` takes the allocator's own lock, and this setting affects only later arenas.
    unsafe {
        libc::mallopt(libc::M_ARENA_MAX, 1);
    }
    0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_default_is_most_of_the_least_that_is_known() {
        let cases = [
            (Some(800), None, 700),
            (Some(800), Some(80), 70),
            (Some(800), Some(0), 0),
            (None, Some(80), 70),
            (None, None, 2 << 30),
        ];
        for (machine, control_group, limit) in cases {
            assert_eq!(most_of(Free { machine, control_group }), limit);
        }
    }
}
