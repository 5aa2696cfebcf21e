//! What the machine allows this process.

use std::sync::OnceLock;

pub(crate) fn cores() -> usize {
    static CORES: OnceLock<usize> = OnceLock::new();
    *CORES.get_or_init(|| std::thread::available_parallelism().map_or(1, usize::from))
}

/// Half of the least of the machine's memory and the limits that this process is under.
pub(crate) fn default_memory_limit() -> usize {
    static LIMIT: OnceLock<usize> = OnceLock::new();
    *LIMIT.get_or_init(|| {
        let least = sysinfo::System::new().ok().and_then(|mut system| {
            system.refresh_memory();
            let machine = Some(system.total_memory()).filter(|&bytes| bytes > 0);
            own_limits(&mut system).into_iter().chain([machine]).flatten().min()
        });
        usize::try_from(least.unwrap_or(4 << 30) / 2).unwrap_or(usize::MAX / 2)
    })
}

/// The limits of the process's own control group, as under Slurm or systemd, of the root group, as
/// in a container, and on its address space.
#[cfg(target_os = "linux")]
fn own_limits(system: &mut sysinfo::System) -> [Option<u64>; 3] {
    use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate};
    let pid = Pid::from_u32(std::process::id());
    let nothing = ProcessRefreshKind::nothing().without_tasks();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, nothing);
    let own = system.process(pid).and_then(sysinfo::Process::cgroup_limits);
    let [own, root] = [own, system.cgroup_limits()].map(|group| Some(group?.total_memory));
    [own, root, rustix::process::getrlimit(rustix::process::Resource::As).current]
}

#[cfg(not(target_os = "linux"))]
fn own_limits(_: &mut sysinfo::System) -> [Option<u64>; 0] {
    []
}
