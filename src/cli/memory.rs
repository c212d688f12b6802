//! Amounts of memory: as written, and as the machine has to spare.

const UNITS: [char; 4] = ['K', 'M', 'G', 'T'];

/// Reads a size like `64M` or `16G`, in powers of 1,024.
pub(super) fn parse(text: &str) -> Result<u64, &'static str> {
    let text = text.trim().to_ascii_uppercase();
    let text = text.strip_suffix("IB").or_else(|| text.strip_suffix('B')).unwrap_or(&text);
    let scaled = (1..)
        .zip(UNITS)
        .find_map(|(power, unit)| Some(text.strip_suffix(unit)?.trim().parse::<f64>().ok()? * 1024f64.powi(power)));
    scaled
        .filter(|&bytes| bytes >= 1.0)
        .map(|bytes| bytes as u64)
        .ok_or("a size is a number and a unit, like 64M or 16G")
}

pub(super) fn show(bytes: u64) -> String {
    let power = (bytes.max(1).ilog2() / 10).clamp(1, 4);
    let amount = format!("{:.1}", bytes as f64 / 1024f64.powi(power as i32));
    format!("{}{}", amount.trim_end_matches(".0"), UNITS[power as usize - 1])
}

/// What is free, within any limit of a container or of `ulimit`.
pub(super) fn free() -> u64 {
    const IF_UNKNOWN: u64 = 2 << 30;
    let measured = sysinfo::System::new().ok().map(|mut system| {
        system.refresh_memory();
        // The process's own group, which is where Slurm and systemd set their limits.
        let own = sysinfo::get_current_pid().ok().and_then(|id| {
            system.refresh_processes(sysinfo::ProcessesToUpdate::Some(&[id]), false);
            system.process(id)?.cgroup_limits()
        });
        let room =
            own.into_iter().chain(system.cgroup_limits()).map(|group| group.total_memory.saturating_sub(group.rss));
        let in_container = room.min().unwrap_or(u64::MAX);
        system.available_memory().min(in_container)
    });
    measured.filter(|&bytes| bytes > 0).unwrap_or(IF_UNKNOWN).min(address_space().unwrap_or(u64::MAX))
}

#[cfg(unix)]
fn address_space() -> Option<u64> {
    use rustix::process::{Resource, getrlimit};
    // The allocator reserves far more addresses than it uses.
    [Resource::As, Resource::Data]
        .into_iter()
        .filter_map(|limit| getrlimit(limit).current)
        .min()
        .map(|limit| limit.saturating_sub(160 << 20) / 2)
}

#[cfg(not(unix))]
fn address_space() -> Option<u64> {
    None
}
